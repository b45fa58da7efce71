import { placeOf, type Manifest } from "../../../manifests/manifest.js";
import { fingerprint } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";
import { code } from "../../../model/prose.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { recordAt, valueAt } from "../../../model/values.js";
import type { Installation } from "../chart/installation.js";
import { subjectOfManifest } from "../../cluster.js";
import { isReadable, KAGENT_GROUP } from "../../kinds.js";
import { adviceOn } from "./advice.js";
import { namedPath } from "./problem-key.js";
import type { Advice, Fault } from "./schema-problem.js";
import { pathText } from "./field-map.js";
import { schemaOf } from "./schemas/objects.js";
import { unservedType } from "./served.js";
import { tooNew } from "./too-new.js";
import { explainUnknown, ifDropped } from "./unknown-field.js";
import { faultsIn, withoutNulls } from "./validate.js";

/** Why the API server would refuse a kagent object. */
export function admit(
  manifest: Manifest,
  {
    version,
    versionKnown,
    newerThanKnown,
  }: Pick<Installation, "version" | "versionKnown" | "newerThanKnown">,
): Problem[] {
  if (manifest.group !== KAGENT_GROUP) return [];
  const unserved = newerThanKnown ? undefined : unservedType(manifest);
  if (unserved) return refusals(manifest, [unserved]);
  const faults = faultsIn(schemaOf(manifest.kind, manifest.version), sentBody(manifest));
  const mayBeNew = ({ is, keys }: Fault): boolean =>
    newerThanKnown && (is === "unknown" || is === "enum") && keys[0] !== "metadata";
  return [
    ...refusals(
      manifest,
      faults.filter((fault) => !mayBeNew(fault)),
    ),
    ...faults.filter(mayBeNew).map((fault) => beyondKnown(manifest, fault, version)),
    ...(versionKnown && isReadable(manifest) ? aheadOfVersion(manifest, version) : []),
  ];
}

/** The object as the API server gets it. Deploying may have replaced the namespace that was written. */
function sentBody({ body, namespace }: Manifest): unknown {
  const written = valueAt(body, "metadata", "namespace");
  const isMoved = typeof written === "string" && written !== namespace;
  return withoutNulls(isMoved ? { ...body, metadata: { ...recordAt(body, "metadata"), namespace } } : body);
}

function about(manifest: Manifest, keys: KeyPath): Pick<Problem, "subject" | "at"> {
  return { subject: subjectOfManifest(manifest), at: placeOf(manifest, keys) };
}

function titleOf({ kind, name }: Manifest): string {
  return name ? `${/^\w+$/.test(kind) ? kind : "the object"} ${code(name)}` : "the object";
}

function refusals(manifest: Manifest, faults: readonly Fault[]): Problem[] {
  const { body, kind, version } = manifest;
  const advised = faults.map((fault) => ({
    fault,
    advice:
      fault.is === "unknown"
        ? explainUnknown(fault.keys, body, schemaOf(kind, version), fault.known)
        : { ...adviceOn(fault, body), standsFor: [] },
  }));
  const explained = new Set(advised.flatMap(({ advice }) => advice.standsFor.map((keys) => keys.join("\0"))));
  return advised
    .filter(({ fault }) => fault.is !== "missing" || !explained.has(fault.keys.join("\0")))
    .map(({ fault, advice }) => refusal(manifest, fault, advice));
}

function refusal(manifest: Manifest, fault: Fault, { says, fix, autofix }: Advice): Problem {
  const { body } = manifest;
  const dropped = fault.is === "unknown" ? ifDropped(fault.keys, body) : "";
  const unsure = restsOnPlaceholder(fault, body);
  const outcome = unsure ? "refuses it unless a placeholder is filled in to fit" : "refuses it";
  return {
    ...about(manifest, fault.keys),
    rule: "schema",
    key: `${namedPath(fault.keys, body)} ${fault.is}`,
    message: `In ${titleOf(manifest)}, ${says}, so the API server ${outcome}.${dropped}`,
    fix,
    ...(unsure ? { atMost: "warning" } : autofix && { autofix }),
  };
}

/** No value can make an unknown field known, so only its name counts. */
function restsOnPlaceholder(fault: Fault, body: unknown): boolean {
  const own = fault.is === "unknown" ? fault.keys.at(-1) : valueAt(body, ...fault.keys);
  const others = fault.is === "rule" ? (fault.judgedBy ?? []) : [];
  return [own, ...others].some((value) => typeof value === "string" && hasPlaceholder(value));
}

function beyondKnown(manifest: Manifest, { is, keys }: Fault, version: string): Problem {
  const what = `${is === "enum" ? "a value of " : ""}${code(pathText(keys))}`;
  return {
    ...about(manifest, keys),
    rule: "field-unknown",
    key: `${namedPath(keys, manifest.body)} ${fingerprint(valueAt(manifest.body, ...keys))}`,
    message: `In ${titleOf(manifest)}, ${what} is unknown to this review. kagent ${code(version)} is newer than the releases it knows, so it cannot tell what that grants.`,
    fix: "Check it against the CRDs of that release, and update kagent-review.",
    hidesCapabilities: true,
  };
}

function aheadOfVersion(manifest: Manifest, version: string): Problem[] {
  return tooNew(manifest.kind, manifest.body, version).map(({ keys, path, value, since }) => ({
    ...about(manifest, keys),
    rule: "field-too-new",
    key: namedPath(keys, manifest.body),
    message: `In ${titleOf(manifest)}, ${code(value ? `${path}: ${value}` : path)} needs kagent ${since}, and this repository has ${code(version)}. CRDs of that version refuse ${value ? "the value" : "or drop the field"}.`,
    fix: `Upgrade kagent and its CRDs to ${since} or later, or remove it.`,
  }));
}
