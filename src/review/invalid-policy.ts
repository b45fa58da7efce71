import { describeProblem } from "../describe/problem.js";
import { findLines } from "../manifests/locate.js";
import { fingerprint } from "../model/hash.js";
import { IN_PRIVATE } from "../model/location.js";
import type { Finding, Review } from "../model/review.js";
import { redact } from "../model/secrets.js";
import { holdsPolicy, type Organisation } from "../settings/organisation.js";
import { unmount, withMounts, withRepositoryNames } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import { mountedPolicy, policyMount, type BaseConfigs } from "./base-config.js";

const RULE = "policy-invalid";

/** So that lines can be found in the policy's files too. */
export function withPolicyFiles(tree: Tree, organisation: Organisation): Tree {
  const { policy } = organisation;
  return policy?.tree && !holdsPolicy(organisation) ? withMounts(tree, [policyMount(policy)]) : tree;
}

/** Such a review says nothing of what changed. */
export function isRefusal({ changes, findings }: Review): boolean {
  return (
    changes.length === 0 &&
    findings.length > 0 &&
    findings.every(({ rule, state }) => rule === RULE && state === "new")
  );
}

/** The whole review, when the policy cannot be used. No setting bears on it, since the policy might overrule any. */
export function refusalFor(organisation: Organisation, configs: BaseConfigs): Review | undefined {
  const { policy } = organisation;
  const problems = configs.organisation?.problems ?? [];
  if (!policy || problems.length === 0 || holdsPolicy(organisation)) return undefined;
  const shown = policy.private ? problems.slice(0, 1) : problems;
  const lines = findLines(
    mountedPolicy(policy),
    shown.map(({ at }) => at),
  );
  const findings = shown.map(({ at, cause }): Finding => {
    const error = policy.private ? undefined : cause;
    const { message, fix } = describeProblem({
      rule: RULE,
      subject: null,
      key: "",
      at,
      cause: { type: RULE, error, isUnreadable: !policy.tree },
    });
    const place = policy.private ? IN_PRIVATE : { ...unmount(at.path), line: lines.get(at) ?? 1 };
    return {
      rule: RULE,
      severity: "error",
      state: "new",
      subject: null,
      environments: [],
      message: redact(withRepositoryNames(message)),
      fix,
      location: { ...place, side: "head" },
      fingerprint: fingerprint([RULE, error]),
    };
  });
  return {
    verdict: "fail",
    risk: "none",
    digest: null,
    changes: [],
    findings,
    agents: [],
    approvals: [],
    policy: { enforce: true, selfApproval: false, override: false, riskLabel: false, hasFloor: true },
  };
}
