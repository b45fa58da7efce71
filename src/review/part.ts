import type { Comparison } from "../compare/comparison.js";
import { grade, type Graded, type Judged } from "../compare/findings.js";
import type { Environment } from "../deploy/deployment.js";
import { bareAgent, describeAgent } from "../describe/agent.js";
import type { ProblemText } from "../describe/problems/wording.js";
import { changeText, problemText, typedSecrets } from "../describe/safe-text.js";
import { unique } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import { fingerprint } from "../model/hash.js";
import type { Side } from "../model/location.js";
import type { AgentSummary, ApprovalRule } from "../model/review.js";
import { compareRisk } from "../model/risk.js";
import { judge } from "../policy/judge.js";
import { ownersFinder } from "../policy/owners.js";
import type { Policy } from "../policy/policy.js";
import { rate, type Rated } from "../policy/rate.js";
import type { Match } from "../policy/tree-rules.js";

/** The part of a review that one environment gives, rated and worded. */
export interface PartialReview {
  /** Undefined for what belongs to no environment, such as the settings. */
  readonly environment?: string;
  /** With linked repositories: what the reviewed one would call it if it stood alone. */
  readonly ownName?: string;
  readonly changes: readonly (Rated & {
    readonly text: ReturnType<typeof changeText>;
    readonly owners: readonly ApprovalRule[];
  })[];
  readonly findings: readonly { readonly finding: Graded; readonly text: ProblemText }[];
  readonly agents: readonly AgentSummary[];
}

export interface Compared {
  readonly environment?: Environment;
  readonly comparison?: Comparison;
  readonly differences: readonly Difference[];
  readonly problems: Readonly<Record<Side, readonly Match[]>>;
}

/** Where nothing deploys it, errors are warnings. It is a change again once something does. */
function forbidden(
  { change, text, forbiddenBy }: PartialReview["changes"][number],
  environment?: Environment,
): Judged[] {
  const { subject, kind, item, content, at, side } = change;
  return forbiddenBy.map((rule) => ({
    rule,
    severity: environment?.unreachedCeiling ? "warning" : "error",
    subject,
    key: fingerprint([kind, item, content]),
    cause: { type: "change-forbidden", change: text.summary },
    at: { side, ...at },
  }));
}

/** Runs policy on what differs, and words the result. `existing` keeps the findings that the base already has. */
export function reviewPart(
  policy: Policy,
  { environment, comparison, differences, problems }: Compared,
  existing: boolean,
): PartialReview {
  const sides = comparison ? [comparison.head, comparison.base] : [];
  const secretsOf = typedSecrets(sides);
  const ceiling = environment?.unreachedCeiling ?? "critical";
  const { rated, failures } = rate(policy, differences, environment?.name ?? "", sides);
  const ownersOf = ownersFinder(policy.settings, sides);
  const changes = rated.map((each) => ({
    ...each,
    risk: compareRisk(each.risk, ceiling) > 0 ? ceiling : each.risk,
    owners: ownersOf(each.change),
    text: changeText(each.change, secretsOf),
  }));
  const findings = grade(
    judge(policy, problems.base, environment?.name),
    [
      ...judge(policy, [...problems.head, ...failures], environment?.name),
      ...changes.flatMap((change) => forbidden(change, environment)),
    ],
    comparison,
  );
  const isRunning = ({ state, subject }: Graded): boolean =>
    state === "new" && comparison?.base.get(subject ?? "")?.agent !== undefined;
  const agents = unique(differences.map(({ subject }) => subject ?? "")).flatMap(
    (subject): AgentSummary[] => {
      const [now, former] = sides.map((side) => side.get(subject)?.agent);
      if (comparison && now) return [describeAgent(comparison.head, subject, now)];
      return former ? [bareAgent(subject, former.type)] : [];
    },
  );
  return {
    environment: environment?.name,
    ownName: environment?.ownName,
    changes,
    findings: findings
      .filter(({ state }) => existing || state !== "existing")
      .map((finding) => ({ finding, text: problemText(finding, secretsOf, isRunning(finding)) })),
    agents,
  };
}
