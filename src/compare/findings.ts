import { groupBy } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import type { Problem } from "../model/problem.js";
import type { FindingState } from "../model/review.js";
import { compareSeverity, type Severity } from "../model/risk.js";
import { withoutGroup } from "../model/subject.js";
import { renameFor, type Comparison } from "./comparison.js";

/** A problem that policy has given a severity. */
export interface Judged extends Problem {
  readonly severity: Severity;
}

export interface Graded extends Judged {
  readonly state: FindingState;
  readonly fingerprint: string;
}

/** The head's subject and key for a problem of the base. */
function followed(
  problem: Judged,
  comparison: Comparison | undefined,
): Pick<Problem, "rule" | "subject" | "key"> {
  const { rule, subject, key } = problem;
  if (!comparison || comparison.renames.size === 0) return problem;
  const rename = renameFor(comparison, comparison.renames.get(subject ?? "") ?? subject ?? "");
  return {
    rule,
    subject: subject && (comparison.renames.get(subject) ?? subject),
    key: key
      .split(/([ \0])/)
      .map(rename)
      .join(""),
  };
}

/** Tells new problems from those that the base has. One that has become more severe is new. */
export function grade(base: readonly Judged[], head: readonly Judged[], comparison?: Comparison): Graded[] {
  const identity = ({ rule, subject, key }: Pick<Problem, "rule" | "subject" | "key">): string =>
    fingerprint([rule, subject && withoutGroup(subject), key]);
  const unmatched = groupBy(base, (problem) => identity(followed(problem, comparison)));
  const onHead = head.map((problem): Graded => {
    const id = identity(problem);
    const old = unmatched.get(id)?.shift();
    return {
      fingerprint: id,
      state: old && compareSeverity(old.severity, problem.severity) >= 0 ? "existing" : "new",
      ...problem,
    };
  });
  const fixed = [...unmatched].flatMap(([id, problems]) =>
    problems.map((problem): Graded => ({ ...problem, fingerprint: id, state: "fixed" })),
  );
  return [...onHead, ...fixed];
}
