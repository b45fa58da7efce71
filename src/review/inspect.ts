import type { Environment } from "../deploy/deployment.js";
import { objectChecker } from "../kagent/checks/check.js";
import { isUnderReview, providerOf } from "../kagent/cluster.js";
import { isKagent } from "../kagent/kinds.js";
import type { Surroundings } from "../kagent/resolve/missing-target.js";
import { uniqueBy } from "../model/collections.js";
import type { Side } from "../model/location.js";
import type { Problem } from "../model/problem.js";
import { compareSeverity, type Severity } from "../model/risk.js";
import type { Subject } from "../model/subject.js";
import type { Policy } from "../policy/policy.js";
import { standingProblems, type Match } from "../policy/standing.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Staged, Staging } from "./stage.js";

/** A problem that policy has given a severity. */
export interface Judged extends Problem {
  readonly severity: Severity;
  readonly environment?: string;
}

export function judge(policy: Policy, problems: readonly Match[], environment?: string): Judged[] {
  const judged = problems.flatMap(({ by, ...problem }): Judged[] => {
    const given = policy.severity(by ?? policy.builtIn(problem.rule), problem.subject);
    const { atMost = "error" } = problem;
    return given
      ? [{ ...problem, environment, severity: compareSeverity(given, atMost) > 0 ? atMost : given }]
      : [];
  });
  return uniqueBy(judged, ({ rule, subject, key, at }) => [rule, subject ?? at.path, key].join("\0"));
}

function surroundingsOf(
  policy: Policy,
  staging: Staging,
  side: Side,
  { id, name, isLayer }: Environment,
): Surroundings {
  const base = staging.base.get(id)?.scene;
  const others = [...staging[side].values()].filter(
    ({ environment }) => !isLayer && !environment.isLayer && environment.name !== name,
  );
  return {
    isDeclaredExternal: nameMatcher(policy.settings.external),
    onBase: (subject) => base && providerOf(base.cluster, subject),
    baseRefersTo: (subject) => (base?.graph.users(subject).length ?? 0) > 0,
    environmentWith: (subject) =>
      others.find(({ scene }) => scene.cluster.objects.get(subject)?.provenance === "manifest")?.environment
        .name,
  };
}

/** What is wrong with some subjects of one environment on one side. */
export function inspect(
  policy: Policy,
  staging: Staging,
  side: Side,
  { environment, scene, problems }: Staged,
  subjects: Iterable<Subject>,
): Match[] {
  const check = objectChecker(scene.cluster, scene.agent, surroundingsOf(policy, staging, side, environment));
  const objects = [...subjects]
    .map((subject) => scene.cluster.objects.get(subject))
    .filter(isUnderReview)
    .filter(isKagent);
  // Nobody can mend the chart's own objects in this repository, so only their references are checked.
  const own = objects.filter(({ provenance }) => provenance === "manifest");
  const found = [
    ...problems,
    ...objects.flatMap(check),
    ...standingProblems(policy, scene, environment.name, own),
  ];
  return environment.unreachedCeiling
    ? found.map((problem) => ({ ...problem, atMost: problem.atMost ?? "warning" }))
    : found;
}
