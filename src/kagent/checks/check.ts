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
import { shadowedHeaders, unrelayedHeaders } from "./headers.js";

/** All that is wrong with a kagent object: refused by the API server, not accepted by kagent, or accepted and broken. */
export function objectChecker(
  cluster: Cluster,
  agentOf: (subject: Subject) => ResolvedAgent | undefined,
  surroundings: Surroundings,
): (object: ClusterObject) => Problem[] {
  const checkDelegation = delegationChecker(cluster);
  return (object) => {
    const { subject } = object;
    const [spec, agent] = [cluster.spec(subject), agentOf(subject)];
    const flaws = [
      ...(spec ? typedCredentials(spec, agent?.prompt) : []),
      ...(agent ? [...shadowedHeaders(agent), ...unrelayedHeaders(cluster, agent)] : []),
    ];
    return [
      ...admit(object, cluster.installation),
      ...(spec ? checkReferences(cluster, object, spec, surroundings) : []),
      ...(agent ? [...checkDelegation(object, agent.spec), ...(agent.prompt?.problems ?? [])] : []),
      ...flaws.map(({ keys, key = "", ...flaw }) => ({ ...flaw, subject, key, at: placeOf(object, keys) })),
    ];
  };
}
