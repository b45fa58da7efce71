import { formatKeys } from "../../../model/location.js";
import { code } from "../../../model/prose.js";
import { isRecord } from "../../../model/values.js";
import type { ClusterObject } from "../../cluster.js";
import { KAGENT_GROUP } from "../../kinds.js";
import type { ObjectProblem } from "./object-problem.js";

function duplicateKeys({ duplicateKeys: repeated }: ClusterObject): ObjectProblem[] {
  return repeated.map((keys) => ({
    rule: "duplicate-key",
    key: formatKeys(keys.filter((key) => typeof key === "string")),
    keys,
    message: `${code(String(keys.at(-1)))} is written twice. kubectl silently takes the last, and so does this review.`,
    fix: "Join the two into one.",
  }));
}

function hasLostCharacter(value: unknown): boolean {
  if (typeof value === "string") return value.includes("\ufffd");
  if (Array.isArray(value)) return value.some(hasLostCharacter);
  return (
    isRecord(value) && Object.keys(value).some((key) => hasLostCharacter(key) || hasLostCharacter(value[key]))
  );
}

function lostCharacters({ name, body }: ClusterObject): ObjectProblem[] {
  if (!hasLostCharacter(body)) return [];
  const message = `The file of ${code(name)} has bytes that are not UTF-8. kubectl turns each into a replacement character.`;
  return [{ rule: "not-utf8", keys: ["metadata", "name"], message, fix: "Save it as UTF-8." }];
}

function obsoleteVersion({ group, version, kind, name }: ClusterObject): ObjectProblem[] {
  if (group !== KAGENT_GROUP || version !== "v1alpha1" || (kind !== "Agent" && kind !== "ModelConfig"))
    return [];
  const lost = kind === "Agent" ? "its prompt, model and tools" : "its API key";
  const message = `${code(name)} is a v1alpha1 ${kind}. The API server takes it, but nothing converts it, so ${lost} will be dropped.`;
  return [
    {
      rule: "obsolete-api-version",
      keys: ["apiVersion"],
      message,
      fix: "Rewrite it for `kagent.dev/v1alpha2`.",
    },
  ];
}

/** How a manifest is written, whatever it means. */
export function spellingProblems(object: ClusterObject): ObjectProblem[] {
  return [...duplicateKeys(object), ...lostCharacters(object), ...obsoleteVersion(object)];
}
