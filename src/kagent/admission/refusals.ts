import type * as z from "zod";
import { placeOf } from "../../manifests/manifest.js";
import type { SchemaRefusal } from "../../model/causes/admission.js";
import { fingerprint } from "../../model/hash.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import type { Problem } from "../../model/problem.js";
import { ENCRYPTED, hasPlaceholder } from "../../model/secrets.js";
import { asText, recordAt, valueAt } from "../../model/values.js";
import { subjectOfManifest } from "../kinds.js";
import { namedPath } from "./problem-key.js";
import type { SchemaProblem } from "./schema-problem.js";
import { explainUnknown, type ReplacedField } from "./unknown-field.js";
import { schemaProblems, withoutNulls } from "./validate.js";

/** The version of kagent that a repository has. */
export interface InstalledVersion {
  readonly version: string;
  readonly newerThanKnown: boolean;
}

/** What one API knows of the unknown fields that people write in it. */
export interface CommonMistakes {
  readonly replacedFields: readonly ReplacedField[];
  readonly lostIfDropped?: (keys: KeyPath, body: unknown) => SchemaRefusal["lostIfDropped"];
  /** Has the last word on each problem. */
  readonly amend: (problem: SchemaProblem) => SchemaProblem;
}

/** Why the API server would refuse an object of this schema. */
export function checkSchema(
  manifest: Manifest,
  schema: z.ZodType,
  { version, newerThanKnown }: InstalledVersion,
  { replacedFields, lostIfDropped, amend }: CommonMistakes,
): Problem[] {
  const { body } = manifest;
  const all = schemaProblems(schema, sentBody(manifest))
    .filter((each) => !restsOnEncrypted(each, body))
    .map((each) =>
      amend(
        each.category === "unknown"
          ? { ...each, ...explainUnknown(each, body, schema, replacedFields) }
          : each,
      ),
    );
  if (all.length === 0) return [];
  const mayBeNew = ({ category, keys, doubt }: SchemaProblem): boolean =>
    newerThanKnown && !doubt && (category === "unknown" || category === "enum") && keys[0] !== "metadata";
  const refused = all.filter((each) => !mayBeNew(each));
  const meant = new Set(refused.flatMap(({ standsFor = [] }) => standsFor.map((keys) => keys.join("\0"))));
  return [
    ...refused
      .filter(
        (each) => each.category !== "missing" || !wouldDo(each).some((keys) => meant.has(keys.join("\0"))),
      )
      .map((each) =>
        refusalOf(manifest, each, each.category === "unknown" ? lostIfDropped?.(each.keys, body) : undefined),
      ),
    ...all.filter(mayBeNew).map((each) => beyondKnown(manifest, each, version)),
  ];
}

function restsOnEncrypted({ category, keys, judgedBy = [] }: SchemaProblem, body: unknown): boolean {
  return (
    category !== "unknown" &&
    [valueAt(body, ...keys), ...judgedBy].some((each) => asText(each).startsWith(ENCRYPTED))
  );
}

/** The fields of which any one would end a problem of something missing. */
function wouldDo({ keys, violation }: SchemaProblem): KeyPath[] {
  return violation.type === "choice-missing"
    ? violation.fields.map((field) => [...keys.slice(0, -1), field])
    : [keys];
}

/** The object as the API server gets it. Deploying may have replaced the namespace that was written. */
function sentBody({ body, namespace }: Manifest): unknown {
  const written = valueAt(body, "metadata", "namespace");
  const isMoved = typeof written === "string" && written !== namespace;
  return withoutNulls(isMoved ? { ...body, metadata: { ...recordAt(body, "metadata"), namespace } } : body);
}

export function aboutField(manifest: Manifest, keys: KeyPath): Pick<Problem, "subject" | "at"> {
  return { subject: subjectOfManifest(manifest), at: placeOf(manifest, keys) };
}

export function refusalOf(
  manifest: Manifest,
  { keys, category, violation, judgedBy = [], autofix, doubt }: SchemaProblem,
  lostIfDropped?: SchemaRefusal["lostIfDropped"],
): Problem {
  const { kind, name, body } = manifest;
  const value = valueAt(body, ...keys);
  const found = Array.isArray(value) ? { type: "array", items: value.length } : { type: typeof value };
  // No value can make an unknown field known, so only its name counts.
  const restsOnPlaceholder = [category === "unknown" ? keys.at(-1) : value, ...judgedBy].some(
    (each) => typeof each === "string" && hasPlaceholder(each),
  );
  return {
    ...aboutField(manifest, keys),
    rule: "schema",
    key: `${namedPath(keys, body)} ${category}`,
    cause: {
      type: "schema-refused",
      kind,
      name,
      keys,
      violation,
      found,
      restsOnPlaceholder,
      lostIfDropped,
      ...(doubt && { doubt }),
    },
    ...(restsOnPlaceholder || doubt ? { atMost: "warning" } : autofix && { autofix }),
  };
}

function beyondKnown(manifest: Manifest, { category, keys }: SchemaProblem, version: string): Problem {
  const { kind, name, body } = manifest;
  return {
    ...aboutField(manifest, keys),
    rule: "field-unknown",
    key: `${namedPath(keys, body)} ${fingerprint(valueAt(body, ...keys))}`,
    cause: { type: "field-of-newer-kagent", kind, name, keys, isValue: category === "enum", version },
    hidesCapabilities: true,
  };
}
