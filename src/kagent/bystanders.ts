import { changedObjects } from "../cluster/changed-objects.js";
import type { Cluster, ClusterObject } from "../cluster/cluster.js";
import { listAt, textAt, valueAt } from "../model/values.js";
import { isKagent } from "./kinds.js";

type IsBystander = (object: ClusterObject) => boolean;

function isAgent(object: ClusterObject): boolean {
  return object.kind === "Agent" && isKagent(object);
}

/** The agents that differ between the sides. Undefined when anything else does. */
export function editedAgents(base: Cluster, head: Cluster): ClusterObject[] | undefined {
  const changed = changedObjects(base.all, head.all);
  return changed?.every(isAgent) ? changed : undefined;
}

/**
 * One agent acts on another only by delegating to it, or by sharing its name. So where only agents are edited, the rest
 * stand by, and need not be worked out.
 */
export function bystandersOf(base: Cluster, edited: readonly ClusterObject[]): IsBystander {
  const involved = new Set(edited.map(({ name }) => name));
  for (const { name, body } of [...base.all.values(), ...edited]) {
    for (const tool of listAt(body, "spec", "declarative", "tools")) {
      const target = valueAt(tool, "agent");
      if (target !== undefined) involved.add(name).add(textAt(target, "name"));
    }
  }
  return (object) => isAgent(object) && !involved.has(object.name);
}
