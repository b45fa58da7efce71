import { renamed } from "../capabilities/changes/difference.js";
import { fingerprint } from "../model/hash.js";
import { groupBy } from "../model/collections.js";
import type { FindingState } from "../model/review.js";
import { compareSeverity } from "../model/risk.js";
import type { Subject } from "../model/subject.js";
import type { Judged } from "./inspect.js";

export interface Graded extends Judged {
  readonly state: FindingState;
  readonly fingerprint: string;
}

function identity({ rule, subject, key }: Judged, renames: ReadonlyMap<Subject, Subject>): string {
  const parts = renames.size > 0 ? key.split(/([ \0])/).map((part) => renamed(renames, part)) : [key];
  return fingerprint([rule, subject && renamed(renames, subject), parts.join("")]);
}

/** A problem that has become more severe is new. */
export function grade(
  base: readonly Judged[],
  head: readonly Judged[],
  renames: ReadonlyMap<Subject, Subject> = new Map(),
): Graded[] {
  const unmatched = groupBy(base, (problem) => identity(problem, renames));
  const onHead = head.map((problem): Graded => {
    const id = identity(problem, new Map());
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
