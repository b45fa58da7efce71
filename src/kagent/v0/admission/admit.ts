import type { Manifest } from "../../../model/manifest.js";
import type { Problem } from "../../../model/problem.js";
import { textAt } from "../../../model/values.js";
import { checkSchema, refusalOf } from "../../admission/refusals.js";
import { unservedType } from "../../admission/unserved.js";
import type { Installation } from "../../chart/installation.js";
import { isAtLeast } from "../../chart/version.js";
import { isReadable, KAGENT_GROUP } from "../../kinds.js";
import { admitV1 } from "../../v1/admission/admit.js";
import { V1_GROUP } from "../../v1/kinds.js";
import { COMMON_MISTAKES } from "./common-mistakes.js";
import { schemaOf } from "./schemas/objects.js";
import { SERVED_VERSIONS, v1KindInV0Group } from "./served.js";
import { tooNew } from "./too-new.js";

/** kagent 0.3 had the tool type `Builtin`. */
function isInBuiltinTool({ body, origin }: Manifest, { at }: Problem): boolean {
  return textAt(body, ...at.keys.slice(origin.keys.length, origin.keys.length + 3), "type") === "Builtin";
}

/** Why the API server would refuse a kagent object. */
export function admit(
  manifest: Manifest,
  installation: Pick<Installation, "version" | "versionKnown" | "newerThanKnown">,
): Problem[] {
  if (manifest.group === V1_GROUP) return admitV1(manifest, installation);
  if (manifest.group !== KAGENT_GROUP) return [];
  const unserved = installation.newerThanKnown
    ? undefined
    : (v1KindInV0Group(manifest) ?? unservedType(manifest, SERVED_VERSIONS));
  if (unserved) return [refusalOf(manifest, unserved)];
  const mayBeOld =
    manifest.version === "v1alpha1" &&
    !(installation.versionKnown && isAtLeast(installation.version, "0.4.0-0"));
  return [
    ...checkSchema(manifest, schemaOf(manifest.kind, manifest.version), installation, COMMON_MISTAKES).filter(
      (problem) => !mayBeOld || !isInBuiltinTool(manifest, problem),
    ),
    ...(installation.versionKnown && isReadable(manifest) ? tooNew(manifest, installation.version) : []),
  ];
}
