import { changedObjects } from "../cluster/changed-objects.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "../cluster/cluster.js";
import { flatMap, groupBy } from "../model/collections.js";
import { query } from "../model/query-cache.js";
import { childOf, listAt, textAt } from "../model/values.js";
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

function subAgentNames({ body }: ClusterObject): string[] {
  return flatMap(listAt(body, "spec", "declarative", "tools"), (tool) => {
    const target = childOf(tool, "agent");
    return target === undefined ? NO_KEYS : [textAt(target, "name")];
  });
}

const DELEGATING: Index = (object) => (subAgentNames(object).length > 0 ? [""] : NO_KEYS);

const delegatorsIn = query((cluster: Cluster) => cluster.find(DELEGATING, ""));

/**
 * One agent acts on another only by delegating to it, or by sharing its name. So where only agents are edited, those
 * that no delegations link to them stand by, and need not be worked out.
 */
export function bystandersOf(base: Cluster, edited: readonly ClusterObject[]): IsBystander {
  const delegators = delegatorsIn(base);
  const links = flatMap([...delegators, ...edited], (object) =>
    flatMap(subAgentNames(object), (target) => [
      { from: object.name, to: target },
      { from: target, to: object.name },
    ]),
  );
  const linksFrom = groupBy(links, ({ from }) => from);
  // Other kinds are always worked out, and need their sub-agents for that.
  const involved = new Set(
    [...edited, ...delegators.filter((each) => !isAgent(each))].map(({ name }) => name),
  );
  for (const name of involved) for (const { to } of linksFrom.get(name) ?? []) involved.add(to);
  return (object) => isAgent(object) && !involved.has(object.name);
}
