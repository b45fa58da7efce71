import { groupBy, lazy, uniqueBy } from "../model/collections.js";
import { NOT_ANALYSED, type Difference } from "../model/difference.js";
import type { Problem } from "../model/problem.js";
import { withoutGroup } from "../model/subject.js";

function identity({ rule, subject, key, revision }: Problem): string {
  return [rule, subject, key, revision].join("\0");
}

function notAnalysed(problem: Problem, item: string, content: unknown): Difference {
  return {
    ...NOT_ANALYSED,
    type: "problem",
    problem,
    subject: problem.subject,
    item,
    at: problem.at,
    side: "head",
    content,
  };
}

/** What the head newly hides from us. These count even when their finding is waived or switched off. */
export function blindSpots(base: readonly Problem[], head: readonly Problem[]): Difference[] {
  const hiding = (problems: readonly Problem[]): Problem[] =>
    problems.filter(({ hidesCapabilities }) => hidesCapabilities);
  const known = new Set(hiding(base).map(identity));
  const keys = lazy(() => new Set(base.map(({ key }) => key)));
  return (
    uniqueBy(hiding(head), identity)
      .filter((problem) => !known.has(identity(problem)))
      // A new syntax error already fails the check.
      .filter(({ rule, atMost, key }) => rule !== "yaml" || atMost !== undefined || keys().has(key))
      .map((problem) => {
        const { subject, key, revision, at } = problem;
        return notAnalysed(problem, subject ? withoutGroup(key.split(" ")[0] ?? "") : at.path, [
          key,
          revision,
        ]);
      })
  );
}

/** A rule that already failed on the base blocks nothing by that. It cannot vouch for an edit of that subject either. */
export function unjudged(
  base: readonly Problem[],
  head: readonly Problem[],
  edits: readonly Difference[],
): Difference[] {
  const failures = (problems: readonly Problem[]): Problem[] =>
    problems.filter(({ rule }) => rule === "rule-failed");
  const known = new Set(failures(base).map(identity));
  const bySubject = groupBy(edits, ({ subject }) => subject);
  return uniqueBy(failures(head), identity).flatMap((problem) => {
    const own = known.has(identity(problem)) ? bySubject.get(problem.subject) : undefined;
    return own
      ? [
          notAnalysed(
            problem,
            problem.key,
            own.map(({ kind, item, content }) => [kind, item, content]),
          ),
        ]
      : [];
  });
}
