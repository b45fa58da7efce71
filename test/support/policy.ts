import { review } from "../../src/review/review.js";
import { NOW, SETTINGS, tree } from "./manifests.js";

export const POLICY = "acme/agent-policy";

export function policyRepository(policy, rules = {}) {
  const files = Object.entries(rules).map(([id, rule]) => [`rules/${id}.yaml`, rule]);
  return { name: POLICY, tree: tree({ "policy.yml": policy, ...Object.fromEntries(files) }) };
}

/** A pull request to a repository with the settings `own`. `rules` are the policy's, and `files` are on both sides. */
export function underPolicy(base, head, policy, own?, { rules, files, private: isPrivate, ...input } = {}) {
  const extra = { ...files, ...(own && { [SETTINGS]: own }) };
  return review({
    base: tree(base, extra),
    head: tree(head, extra),
    now: NOW,
    repository: "acme/team-a",
    policy: { ...policyRepository(policy, rules), private: isPrivate },
    ...input,
  });
}
