import { lazy } from "../../model/collections.js";
import type { Side } from "../../model/location.js";
import type { Problem } from "../../model/problem.js";
import { rootOf } from "../../tree/mounts.js";
import type { Modelled } from "../models.js";
import type { Compared, PartialReview } from "../part.js";

// What is already wrong in a linked repository is for its own pull requests.

function isLinked({ at }: Problem): boolean {
  return rootOf(at.path) !== "";
}

function placeKey({ rule, atMost, at }: Problem): string {
  return [rule, atMost, at.path, at.document, ...at.keys].join("\0");
}

/** A linked repository's faults stay its own when a change moves its objects to another namespace, or first deploys them. */
export function withoutTheirProblems(
  compared: Compared,
  { base }: Readonly<Record<Side, Modelled>>,
): Compared {
  const { problems, differences } = compared;
  if (!problems.head.some(isLinked)) return compared;
  const isMoved = ({ subject }: Problem, side: Side): boolean =>
    subject !== null &&
    !(side === "head" ? base.model.all.has(subject) : compared.comparison?.head.get(subject));
  const places = (side: Side): Set<string> =>
    new Set(problems[side].filter((each) => isLinked(each) && isMoved(each, side)).map(placeKey));
  const moved = { base: places("base"), head: places("head") };
  const isOld = (problem: Problem): boolean =>
    isLinked(problem) && moved.base.has(placeKey(problem)) && moved.head.has(placeKey(problem));
  const deployedFiles = lazy(() => new Set([...base.model.all.values()].map(({ origin }) => origin.path)));
  const isNewlyDeployed = (problem: Problem): boolean =>
    isLinked(problem) && isMoved(problem, "head") && !deployedFiles().has(problem.at.path);
  return {
    ...compared,
    differences: differences.filter((each) => each.type !== "problem" || !isOld(each.problem)),
    problems: {
      base: problems.base.filter((each) => !isOld(each)),
      head: problems.head
        .filter((each) => !isOld(each))
        .map((each) => (isNewlyDeployed(each) ? { ...each, atMost: each.atMost ?? "warning" } : each)),
    },
  };
}

export function withoutTheirFindings(part: PartialReview): PartialReview {
  return {
    ...part,
    findings: part.findings.filter(({ finding }) => finding.state !== "existing" || !isLinked(finding)),
  };
}
