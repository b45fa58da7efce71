import type { AdmissionCause, Doubt, ObjectField } from "../../model/causes/admission.js";
import { code, type Prose } from "../../model/prose.js";
import { schemaPath } from "../../model/schema-path.js";
import { describeViolation } from "./violation.js";
import type { Wording } from "./wording.js";

const IF_DROPPED = {
  requireApproval: "no tool of this entry asks for approval",
  toolNames: "every tool of the server is granted",
};

const REFUSAL: Readonly<Record<Doubt, Prose>> = {
  "pre-release": "only a pre-release of kagent 1.0 admits it",
  "later-release": "kagent 1.0 refuses it, though a later release may not",
  unconfirmed: "the API server may refuse it",
};

function titleOf({ kind, name }: ObjectField): Prose {
  return name ? `${/^\w+$/.test(kind) ? kind : "the object"} ${code(name)}` : "the object";
}

export const ADMISSION_WORDING: Wording<AdmissionCause> = {
  "schema-refused": (cause) => {
    const [clause, fix] = describeViolation(cause);
    const unless = cause.restsOnPlaceholder ? " unless a placeholder is filled in to fit" : "";
    const dropped = cause.lostIfDropped
      ? ` If the cluster drops the field instead, ${IF_DROPPED[cause.lostIfDropped]}.`
      : "";
    return {
      message: `In ${titleOf(cause)}, ${clause}, so ${cause.doubt ? REFUSAL[cause.doubt] : "the API server refuses it"}${unless}.${dropped}`,
      fix,
    };
  },
  "field-of-newer-kagent": (cause) => ({
    message: `In ${titleOf(cause)}, ${cause.isValue ? "a value of " : ""}${code(schemaPath(cause.keys))} is unknown to this review. kagent ${code(cause.version)} is newer than the releases it knows, so it cannot tell what that grants.`,
    fix: "Check it against the CRDs of that release, and update kagent-review.",
  }),
  "field-needs-newer-kagent": ({ value, since, version, ...field }) => ({
    message: `In ${titleOf(field)}, ${code(schemaPath(field.keys) + (value ? `: ${value}` : ""))} needs kagent ${since}, and this repository has ${code(version)}. CRDs of that version refuse ${value ? "the value" : "or drop the field"}.`,
    fix: `Upgrade kagent and its CRDs to ${since} or later, or remove it.`,
  }),
};
