import type { Manifest } from "../../model/manifest.js";
import { nearest } from "../../model/nearest.js";
import { broken, missingField, setTo, type SchemaProblem } from "./schema-problem.js";

/** The versions at which each kind is served, the one to use first. */
export type ServedVersions = ReadonlyMap<string, readonly [string, ...string[]]>;

/** A kind that is like none of these may come from another CRD, so it passes. */
export function unservedType(
  { group, version, kind }: Manifest,
  served: ServedVersions,
): SchemaProblem | undefined {
  if (!kind) return missingField(["kind"]);
  const versions = served.get(kind);
  if (!versions) {
    const meant = nearest(kind, served.keys());
    return meant ? { ...broken(["kind"], { type: "misspelt-kind", meant }), ...setTo(meant) } : undefined;
  }
  if (versions.includes(version)) return undefined;
  const violation = {
    type: "unserved-version",
    apiVersion: `${group}/${version}`,
    served: `${group}/${versions[0]}`,
  } as const;
  return { ...broken(["apiVersion"], violation), ...setTo(violation.served) };
}
