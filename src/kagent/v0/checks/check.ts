import { placeOf } from "../../../manifests/manifest.js";
import type { Problem } from "../../../model/problem.js";
import type { Subject } from "../../../model/subject.js";
import type { ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { admit } from "../admission/admit.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { checkReferences } from "../resolve/check-references.js";
import { delegationChecker } from "../resolve/delegation.js";
import type { Surroundings } from "../resolve/missing-target.js";
import { typedCredentials } from "./credentials.js";
import { shadowedHeaders, unrelayedHeaders } from "./headers.js";
import type { ObjectProblem } from "./object-problem.js";
import { placementProblems, unwatched } from "./placement.js";
import { promptProblems } from "./prompts.js";
import { agentRefusals, serverRefusals, serviceName } from "./refused.js";
import { runtimeProblems } from "./runtime.js";
import { spellingProblems } from "./spelling.js";
import { toolProblems } from "./tools.js";

function agentProblems(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  return [
    ...serviceName(agent.object),
    ...agentRefusals(cluster, agent),
    ...shadowedHeaders(agent),
    ...unrelayedHeaders(cluster, agent),
    ...promptProblems(agent),
    ...toolProblems(agent),
    ...runtimeProblems(cluster, agent),
    ...placementProblems(cluster, agent),
  ];
}

function problemsOf(
  cluster: EnvironmentModel,
  object: ClusterObject,
  agent: ResolvedAgent | undefined,
): ObjectProblem[] {
  const spec = cluster.spec(object.subject);
  return [
    ...spellingProblems(object),
    ...unwatched(cluster, object),
    ...(spec ? typedCredentials(spec, agent?.prompt) : []),
    ...(spec?.is === "hosted-server" ? [...serviceName(object), ...serverRefusals(object, spec)] : []),
    ...(agent ? agentProblems(cluster, agent) : []),
  ];
}

/** All that is wrong with a kagent object: refused by the API server, not accepted by kagent, or accepted and broken. */
export function objectChecker(
  cluster: EnvironmentModel,
  agentOf: (subject: Subject) => ResolvedAgent | undefined,
): (object: ClusterObject, surroundings: Surroundings) => Problem[] {
  const checkDelegation = delegationChecker(cluster);
  return (object, surroundings) => {
    const { subject } = object;
    const [spec, agent] = [cluster.spec(subject), agentOf(subject)];
    const references = spec ? checkReferences(cluster, object, spec, surroundings) : [];
    // We know the chart's objects from a catalogue, and only values can break them.
    if (object.provenance === "chart")
      return references.map((problem) => ({ ...problem, atMost: "warning" }));
    return [
      ...admit(object, cluster.installation),
      ...references,
      ...(agent ? [...checkDelegation(object, agent.spec), ...(agent.prompt?.problems ?? [])] : []),
      ...problemsOf(cluster, object, agent).map(({ keys, key = "", ...problem }) => ({
        ...problem,
        subject,
        key,
        at: placeOf(object, keys),
      })),
    ];
  };
}
