import { placeOf } from "../../manifests/manifest.js";
import type { Problem } from "../../model/problem.js";
import type { Subject } from "../../model/subject.js";
import { admit } from "../admission/admit.js";
import type { Cluster, ClusterObject } from "../cluster.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { checkReferences } from "../resolve/check-references.js";
import { delegationChecker } from "../resolve/delegation.js";
import type { Surroundings } from "../resolve/missing-target.js";
import { typedCredentials } from "./credentials.js";
import type { Flaw } from "./flaw.js";
import { shadowedHeaders, unrelayedHeaders } from "./headers.js";
import { placementFlaws, unwatched } from "./placement.js";
import { promptFlaws } from "./prompts.js";
import { agentRefusals, serverRefusals, serviceName } from "./refused.js";
import { runtimeFlaws } from "./runtime.js";
import { spellingFlaws } from "./spelling.js";
import { toolFlaws } from "./tools.js";

function agentFlaws(cluster: Cluster, agent: ResolvedAgent): Flaw[] {
  return [
    ...serviceName(agent.object),
    ...agentRefusals(cluster, agent),
    ...shadowedHeaders(agent),
    ...unrelayedHeaders(cluster, agent),
    ...promptFlaws(agent),
    ...toolFlaws(agent),
    ...runtimeFlaws(cluster, agent),
    ...placementFlaws(cluster, agent),
  ];
}

function flawsOf(cluster: Cluster, object: ClusterObject, agent: ResolvedAgent | undefined): Flaw[] {
  const spec = cluster.spec(object.subject);
  return [
    ...spellingFlaws(object),
    ...unwatched(cluster, object),
    ...(spec ? typedCredentials(spec, agent?.prompt) : []),
    ...(spec?.is === "hosted-server" ? [...serviceName(object), ...serverRefusals(object, spec)] : []),
    ...(agent ? agentFlaws(cluster, agent) : []),
  ];
}

/** All that is wrong with a kagent object: refused by the API server, not accepted by kagent, or accepted and broken. */
export function objectChecker(
  cluster: Cluster,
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
      ...flawsOf(cluster, object, agent).map(({ keys, key = "", ...flaw }) => ({
        ...flaw,
        subject,
        key,
        at: placeOf(object, keys),
      })),
    ];
  };
}
