import type { ClusterObject } from "../../../cluster/cluster.js";
import { flatMap } from "../../../model/collections.js";
import type { Problem } from "../../../model/problem.js";
import { query } from "../../../model/query-cache.js";
import { installationFor } from "../../chart/installation.js";
import { typedCredentials } from "../../checks/credentials.js";
import { located, type ObjectProblem } from "../../checks/object-problem.js";
import { promptProblems } from "../../checks/prompts.js";
import { spellingProblems } from "../../checks/spelling.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { checkReferences } from "../../references/check-references.js";
import type { Surroundings } from "../../references/missing-target.js";
import { admit } from "../admission/admit.js";
import { runtimePitfalls } from "../pitfalls/agent.js";
import { nullFields } from "../pitfalls/null-fields.js";
import { podPitfalls } from "../pitfalls/pod.js";
import { expiringHeaders, serverPitfalls } from "../pitfalls/server.js";
import { agentOf, type ResolvedAgent } from "../resolve/agent.js";
import { delegationChecker } from "../resolve/delegation.js";
import { referencesOf } from "../resolve/references.js";
import { shadowedHeaders, unrelayedHeaders } from "./headers.js";
import { collisions, syncWave, unwatched } from "./placement.js";
import { agentRefusals, serverRefusals, serviceName, unusableModels } from "./refused.js";
import { keylessModel, runtimeProblems } from "./runtime.js";
import { toolProblems } from "./tools.js";

function agentProblems(agent: ResolvedAgent): ObjectProblem[] {
  const { object, prompt, spec, runtime } = agent;
  return [
    ...serviceName(agent.object),
    ...agentRefusals(agent.spec),
    ...shadowedHeaders(agent),
    ...(prompt && spec.prompt
      ? promptProblems(object, prompt, {
          keys: spec.prompt.keys,
          isTemplated: spec.prompt.fragments.length > 0,
          isGo: runtime === "go",
        })
      : []),
    ...toolProblems(agent),
    ...runtimeProblems(agent),
    ...syncWave(agent),
  ];
}

/** Apart from the rest, so that an edit of a server does not have its users' manifests checked again. */
const refusalsOf = query((cluster: EnvironmentModel, subject) => {
  const object = cluster.objects.get(subject);
  return object ? admit(object, installationFor(cluster.installation, subject)) : [];
});

/** What is wrong with a kagent object, as far as it takes no more look-ups than resolving it does. */
export const ownProblems = query((cluster: EnvironmentModel, subject): Problem[] => {
  const object = cluster.objects.get(subject);
  if (!object || object.provenance === "chart") return [];
  const [spec, agent] = [cluster.spec(subject), agentOf(cluster, subject)];
  return [
    ...refusalsOf(cluster, subject),
    ...(agent?.prompt?.problems ?? []),
    ...located(object, [
      ...spellingProblems(object),
      ...(spec ? nullFields(object) : []),
      ...unwatched(installationFor(cluster.installation, subject), object),
      ...(spec ? typedCredentials(spec, agent?.prompt) : []),
      ...(spec?.is === "hosted-server" ? [...serviceName(object), ...serverRefusals(spec)] : []),
      ...(agent ? agentProblems(agent) : []),
    ]),
  ];
});

/** What is wrong between a kagent object and the others of its cluster. */
export function objectChecker(
  cluster: EnvironmentModel,
): (object: ClusterObject, surroundings: Surroundings) => Problem[] {
  const checkDelegation = delegationChecker(cluster);
  return (object, surroundings) => {
    const spec = cluster.spec(object.subject);
    const references = spec
      ? checkReferences(cluster, object, referencesOf(spec), surroundings, spec.is === "agent")
      : [];
    const agent = agentOf(cluster, object.subject);
    // We know the chart's objects from a catalogue, and only values can break them.
    if (object.provenance === "chart")
      return [...references, ...located(object, agent ? runtimePitfalls(cluster, agent) : [])].map(
        (problem) => ({ ...problem, atMost: "warning" }),
      );
    if (!agent) return [...references, ...located(object, serverPitfalls(cluster, object, spec))];
    const { servers, delegates } = agent.spec;
    return [
      ...references,
      ...checkDelegation(object, agent.spec),
      ...located(object, [
        ...unusableModels(cluster, agent),
        ...keylessModel(cluster, agent),
        ...unrelayedHeaders(cluster, agent),
        ...collisions(cluster, object),
        ...runtimePitfalls(cluster, agent),
        ...podPitfalls(cluster, agent),
        ...expiringHeaders(
          cluster,
          flatMap([...servers, ...delegates], ({ headers }) => headers),
        ),
      ]),
    ];
  };
}
