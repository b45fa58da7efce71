import type { ClusterObject } from "../kagent/cluster.js";
import { AGENT_KINDS, isKagent } from "../kagent/kinds.js";
import { subAgentsOf } from "../kagent/resolve/delegation.js";
import { subjectOf, type Subject } from "../model/subject.js";
import type { Scene } from "./scene.js";

/** These act only on those that name them. Others, such as a NetworkPolicy or an MCPServer's Service, can act on any. */
const NAMED_KINDS = [...AGENT_KINDS, "RemoteMCPServer", "ModelConfig"];

function reachedOn({ cluster, graph }: Scene, changed: readonly ClusterObject[]): Subject[] {
  // Across namespaces, a reference to a SandboxAgent is judged by the Agent of its name.
  const subjects = changed.flatMap((object) => [
    object.subject,
    subjectOf({ ...object, kind: "SandboxAgent" }),
  ]);
  // A BYO agent holds every server that its pod can reach.
  const byo = AGENT_KINDS.flatMap((kind) => cluster.ofKind(kind)).filter(({ subject }) => {
    const spec = cluster.spec(subject);
    return spec?.is === "agent" && spec.type === "BYO";
  });
  return [
    ...subjects,
    ...graph.agentsAboveAny(subjects),
    // An agent decides which headers its sub-agents receive.
    ...subjects.flatMap((subject) => subAgentsOf(cluster, subject)),
    ...byo.map(({ subject }) => subject),
  ];
}

/** Whether some changed objects can alter an object's capabilities or findings. It errs towards yes. */
export function reachOf(
  scenes: readonly Scene[],
  changed: readonly ClusterObject[],
): (object: ClusterObject) => boolean {
  if (changed.length === 0) return () => false;
  if (!changed.every((object) => isKagent(object) && NAMED_KINDS.includes(object.kind))) return () => true;
  const reached = new Set(scenes.flatMap((scene) => reachedOn(scene, changed)));
  return (object) => !isKagent(object) || reached.has(object.subject);
}
