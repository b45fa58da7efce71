import { formatKeys } from "../../model/location.js";
import { isRecord } from "../../model/values.js";
import type { ClusterObject } from "../../cluster/cluster.js";
import { KAGENT_GROUP } from "../kinds.js";
import type { ObjectProblem } from "./object-problem.js";

function duplicateKeys({ duplicateKeys: repeated }: ClusterObject): ObjectProblem[] {
  return repeated.map((keys) => ({
    cause: { type: "duplicate-key", key: String(keys.at(-1)) },
    key: formatKeys(keys.filter((key) => typeof key === "string")),
    keys,
  }));
}

function hasLostCharacter(value: unknown): boolean {
  if (typeof value === "string") return value.includes("\ufffd");
  if (Array.isArray(value)) return value.some(hasLostCharacter);
  if (isRecord(value))
    for (const key in value) if (hasLostCharacter(key) || hasLostCharacter(value[key])) return true;
  return false;
}

function lostCharacters({ body }: ClusterObject): ObjectProblem[] {
  return hasLostCharacter(body) ? [{ cause: { type: "not-utf8" }, keys: ["metadata", "name"] }] : [];
}

function obsoleteVersion({ group, version, kind }: ClusterObject): ObjectProblem[] {
  if (group !== KAGENT_GROUP || version !== "v1alpha1" || (kind !== "Agent" && kind !== "ModelConfig"))
    return [];
  return [{ cause: { type: "obsolete-api-version", kind }, keys: ["apiVersion"] }];
}

/** How a manifest is written, whatever it means. */
export function spellingProblems(object: ClusterObject): ObjectProblem[] {
  return [...duplicateKeys(object), ...lostCharacters(object), ...obsoleteVersion(object)];
}
