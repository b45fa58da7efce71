import type { ClusterObject } from "../kagent/cluster.js";
import { AGENT_KINDS, isKagent, SECRET_MAKERS } from "../kagent/kinds.js";
import { subAgentsOf } from "../kagent/v0/resolve/delegation.js";
import { dataOf } from "../cluster/secrets.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import type { Scene } from "./scene.js";

/** These act only on those that name them. Others, such as a NetworkPolicy or an MCPServer's Service, can act on any. */
const NAMED_KINDS = [...AGENT_KINDS, "RemoteMCPServer", "ModelConfig", "ConfigMap", ...SECRET_MAKERS.keys()];

/** kagent mixes up an agent with a Secret, and a SandboxAgent with an Agent, that has its name. */
function withNamesakes(object: ClusterObject): Subject[] {
  const made = dataOf(object)?.subject ?? object.subject;
  return [object.subject, made, ...AGENT_KINDS.map((kind) => subjectOf({ ...partsOf(made), kind }))];
}

function reachedOn({ cluster, graph }: Scene, changed: readonly Subject[]): Subject[] {
  // A BYO agent holds every server that its pod can reach.
  const byo = AGENT_KINDS.flatMap((kind) => cluster.ofKind(kind)).filter(({ subject }) => {
    const spec = cluster.spec(subject);
    return spec?.is === "agent" && spec.type === "BYO";
  });
  return [
    ...graph.withDependants(changed),
    // An agent decides which headers its sub-agents receive.
    ...changed.flatMap((subject) => subAgentsOf(cluster, subject)),
    ...byo.map(({ subject }) => subject),
  ];
}

/** Whether some changed objects can alter an object's capabilities or findings. It errs towards yes. */
export function reachOf(
  scenes: readonly Scene[],
  changed: readonly ClusterObject[],
): (object: ClusterObject) => boolean {
  if (changed.length === 0) return () => false;
  if (!changed.every(({ kind }) => NAMED_KINDS.includes(kind))) return () => true;
  const reached = new Set(scenes.flatMap((scene) => reachedOn(scene, changed.flatMap(withNamesakes))));
  return (object) => !isKagent(object) || reached.has(object.subject);
}
