import type { Judged } from "../compare/findings.js";
import { uniqueBy } from "../model/collections.js";
import { problemId, type Problem } from "../model/problem.js";
import { compareSeverity } from "../model/risk.js";
import type { Policy } from "./policy.js";
import type { Match } from "./tree-rules.js";

export function settingsProblems({ problems }: Pick<Policy, "problems">): Problem[] {
  return problems.map(({ at, cause }) => ({
    rule: "settings-invalid",
    subject: null,
    key: cause,
    cause: { type: "settings-invalid", error: cause },
    at,
  }));
}

/** Gives each problem its severity, and drops those whose rule is off or waived. */
export function judge(policy: Policy, problems: readonly Match[], environment?: string): Judged[] {
  const judged = problems.flatMap((problem): Judged[] => {
    const { subject, item, atMost = "error" } = problem;
    const given = policy.severity(problem.by ?? policy.builtIn(problem.rule), { subject, item, environment });
    return given ? [{ severity: compareSeverity(given, atMost) > 0 ? atMost : given, ...problem }] : [];
  });
  return uniqueBy(judged, problemId);
}
