import { PRIVATE } from "../model/location.js";
import type { Problem } from "../model/problem.js";
import type { Policy } from "../policy/policy.js";
import { unmount } from "../tree/mounts.js";

/** Comparisons with a value that a fact never has. They are errors in the `edited` files, and warnings elsewhere. */
export function ruleValueProblems({ warnings }: Policy, edited: readonly string[] = []): Problem[] {
  // The text of a private policy is not for every reader.
  const shown = warnings.filter(({ path }) => unmount(path).repository !== PRIVATE);
  return shown.map(({ path, field, ...unknown }) => ({
    rule: "rule-value-unknown",
    subject: null,
    key: [path, unknown.fact, unknown.value].join("\0"),
    cause: { type: "rule-value-unknown", ...unknown },
    at: { path, document: 0, keys: [field] },
    atMost: edited.includes(path) ? "error" : "warning",
  }));
}
