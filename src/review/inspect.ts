import type { Scene } from "../capabilities/scene.js";
import type { Environment } from "../deploy/deployment.js";
import { describeProblem } from "../describe/problem.js";
import { isUnderReview, providerOf, type ClusterObject } from "../kagent/cluster.js";
import { isKagent } from "../kagent/kinds.js";
import { objectChecker, ownProblems } from "../kagent/v0/checks/check.js";
import type { Surroundings } from "../kagent/v0/resolve/missing-target.js";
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
  readonly message: string;
  readonly fix: string;
  readonly environment?: string;
}

export function judge(policy: Policy, problems: readonly Match[], environment?: string): Judged[] {
  const judged = problems.flatMap((problem): Judged[] => {
    const given = policy.severity(problem.by ?? policy.builtIn(problem.rule), problem.subject);
    const { atMost = "error" } = problem;
    return given
      ? [
          {
            environment,
            severity: compareSeverity(given, atMost) > 0 ? atMost : given,
            ...problem,
            ...describeProblem(problem),
          },
        ]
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
    onBase: (subject) => base && providerOf(base.cluster, subject)?.provenance,
    baseRefersTo: (subject) => (base?.graph.users(subject).length ?? 0) > 0,
    environmentWith: (subject) =>
      others.find(({ scene }) => scene.cluster.objects.get(subject)?.provenance === "manifest")?.environment
        .name,
  };
}

/** The surroundings are no part of a cluster, so a remembered check holds only while they give the same answers. */
function checkerOf(scene: Scene, surroundings: Surroundings): (object: ClusterObject) => readonly Problem[] {
  const { objects, queries } = scene.cluster;
  const checkInCluster = objectChecker(scene.cluster, scene.agent);
  const check = (object: ClusterObject, around: Surroundings): Problem[] => [
    ...ownProblems(
      object,
      scene.cluster.spec(object.subject),
      scene.agent(object.subject),
      scene.cluster.installation,
    ),
    ...checkInCluster(object, around),
  ];
  const remembered = queries.memoize("checks", (subject) => {
    const answers: { question: keyof Surroundings; about: Subject; answer: unknown }[] = [];
    const recording = new Proxy(surroundings, {
      get: (_target, question: keyof Surroundings) => (about: Subject) => {
        const answer = queries.unrecorded(() => surroundings[question](about));
        answers.push({ question, about, answer });
        return answer;
      },
    });
    // The search for loops keeps its own notes, so this is what records the agents that it passes.
    if (scene.agent(subject)?.spec.delegates.length) scene.graph.below(subject);
    const object = objects.get(subject);
    return { problems: object ? check(object, recording) : [], answers };
  });
  return (object) => {
    const { problems, answers } = remembered(object.subject);
    const holds = answers.every(({ question, about, answer }) => surroundings[question](about) === answer);
    return holds ? problems : check(object, surroundings);
  };
}

/** What is wrong with one environment on one side. */
export function inspect(
  policy: Policy,
  staging: Staging,
  side: Side,
  staged: Staged,
  isWanted: (object: ClusterObject) => boolean = () => true,
): Match[] {
  const { environment, scene, problems } = staged;
  const check = checkerOf(scene, surroundingsOf(policy, staging, side, environment));
  const objects = [...scene.cluster.objects.values()].filter(
    (object) => isUnderReview(object) && isKagent(object) && isWanted(object),
  );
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
