import type { ClusterObject } from "../../../cluster/cluster.js";
import { lazy, unique } from "../../../model/collections.js";
import { isUnderReview } from "../../../model/inventory.js";
import type { Problem } from "../../../model/problem.js";
import { query } from "../../../model/query-cache.js";
import { partsOf, type Subject } from "../../../model/subject.js";
import { typedCredentials } from "../../checks/credentials.js";
import { located } from "../../checks/object-problem.js";
import { promptProblems } from "../../checks/prompts.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Surroundings } from "../../references/missing-target.js";
import { renderPrompt } from "../../v0/resolve/prompt.js";
import { readV1 } from "../read/read.js";
import { compileAgent, type CompiledAgent } from "../resolve/agent.js";
import { bindingProblems } from "./bindings.js";
import { modelsOf, serversOf } from "./part-problem.js";
import { gatewayProblems } from "./gateway.js";
import { harnessProblems } from "./harness.js";
import { modelProblems } from "./models.js";
import { heldReferenceProblems, withoutFailure } from "./references.js";
import { subAgentProblems } from "./sub-agents.js";

/** What is said once, of the object that holds it, however many Agents use that. */
function isAboutHolder({ rule }: Problem): boolean {
  return rule === "secret-not-in-git";
}

/** A part has no status, so its problem is the Agent's. Moving the root template between `inline` and `ref` keeps the key. */
function ofAgent({ object: { subject }, members: [root] }: CompiledAgent, problem: Problem): Problem {
  const holder = problem.subject ?? subject;
  if (holder === subject) return problem;
  const key = holder === root?.object.subject ? problem.key : `${holder} ${problem.key}`;
  return { ...problem, subject, part: holder, key };
}

interface Compiled {
  readonly agent: CompiledAgent;
  /** What is wrong with its parts taken together. */
  readonly problems: readonly Problem[];
  /** The Agent and its parts, where they are under review. */
  readonly holders: readonly ClusterObject[];
}

const compiled = query((cluster: EnvironmentModel, subject): Compiled | undefined => {
  const agent = compileAgent(cluster, subject);
  if (!agent) return undefined;
  const { members, harness, policies, runtime } = agent;
  const [models, servers] = [modelsOf(cluster, agent), serversOf(cluster, agent)];
  const inParts = [
    ...modelProblems(cluster, agent, models),
    ...harnessProblems(cluster, agent, servers),
    ...bindingProblems(cluster, agent),
    ...subAgentProblems(cluster, agent),
    ...gatewayProblems(agent, [...models, ...servers]),
  ];
  const problems = [
    ...inParts.flatMap(({ holder, ...problem }) => located(holder, [problem])),
    ...members.flatMap(
      ({
        object,
        spec: {
          prompt: { keys },
          isTemplated,
        },
        prompt,
      }) => [
        ...prompt.problems,
        ...located(object, promptProblems(object, prompt, { keys, isTemplated, isGo: runtime === "kagent" })),
      ],
    ),
  ];
  const parts = [agent, ...members, ...(harness ? [harness] : []), ...policies, ...models, ...servers];
  return { agent, problems, holders: unique(parts.map(({ object }) => object)).filter(isUnderReview) };
});

/** What is wrong in one object, whoever uses it. */
const typedIn = query((cluster: EnvironmentModel, subject): Problem[] => {
  const read = readV1(cluster, subject);
  if (read?.object.provenance !== "manifest") return [];
  const { object, spec } = read;
  const template = spec.is === "agent" ? spec.template : spec;
  const prompt =
    template && "is" in template && template.is === "template"
      ? renderPrompt(cluster, object, template.prompt, undefined)
      : undefined;
  return located(object, typedCredentials(spec, prompt));
});

/** What is wrong with the 1.0 objects of one cluster, admission aside. */
export function v1Problems(
  cluster: EnvironmentModel,
  subjects: readonly Subject[],
  surroundings: Surroundings,
): Problem[] {
  // Remembered for each holder, so that a shared part is checked once.
  function referencesIn(subject: Subject): Problem[] {
    return cluster.queries.remember(heldReferenceProblems, subject, checkHolder, cluster);
  }
  function checkHolder(_cluster: unknown, subject: Subject): Problem[] {
    const object = cluster.objects.get(subject);
    return object ? heldReferenceProblems(cluster, object, surroundings) : [];
  }
  const agents = subjects.flatMap((subject) => compiled(cluster, subject) ?? []);
  const usedBy = (some: readonly Compiled[]): Set<Subject> =>
    new Set(some.flatMap(({ holders }) => holders.map(({ subject }) => subject)));
  const used = usedBy(agents);
  // `subjects` may leave out the Agents that a change does not reach, and these use parts too.
  const usedByAny = lazy(() =>
    usedBy(
      [...cluster.all.values()]
        .filter(isUnderReview)
        .flatMap(({ subject }) => compiled(cluster, subject) ?? []),
    ),
  );
  // A part is rated when an Agent reaches it. A SandboxTemplate needs no Agent.
  const unused = (problem: Problem): Problem => ({
    ...withoutFailure(problem),
    hidesCapabilities: problem.hidesCapabilities && partsOf(problem.subject ?? "").kind === "SandboxTemplate",
  });
  return [
    ...agents.flatMap(({ agent, problems, holders }) =>
      [
        ...holders
          .flatMap(({ subject }) => referencesIn(subject))
          .filter((problem) => !isAboutHolder(problem)),
        ...problems,
      ].map((problem) => ofAgent(agent, problem)),
    ),
    ...subjects.flatMap((subject) => [
      ...typedIn(cluster, subject),
      ...(used.has(subject) || referencesIn(subject).length === 0 || usedByAny().has(subject)
        ? referencesIn(subject).filter(isAboutHolder)
        : referencesIn(subject).map(unused)),
    ]),
  ];
}
