import { lazy, memoize } from "./collections.js";
import { grantsOfKind, toolsOf, type Inventory, type InventoryObject } from "./inventory.js";
import type { Subject } from "./subject.js";
import { power, toolKey, type Tool } from "./tool.js";

/** An Inventory, with who uses what. Every search visits an object once, so dense delegation costs only its edges. */
export interface InventoryIndex extends Inventory {
  readonly get: (subject: Subject) => InventoryObject | undefined;
  /** The objects that name the subject, or name what it makes. */
  readonly users: (subject: Subject) => readonly InventoryObject[];
  /** The subjects, and all that depends on any of them. */
  readonly withDependants: (subjects: Iterable<Subject>) => Set<Subject>;
  /** The agents that depend on the subject, directly or not. */
  readonly agentsAbove: (subject: Subject) => readonly Subject[];
  /** Each sub-agent that an agent reaches, with a shortest path to it that leaves the agent out. */
  readonly below: (agent: Subject) => ReadonlyMap<Subject, readonly Subject[]>;
  /** Its own tools and its sub-agents', each by its least guarded path. */
  readonly effectiveTools: (agent: Subject) => readonly Tool[];
}

/** kagent refuses deeper chains. Their tools still count; only the path that is shown is cut. */
const LONGEST_PATH = 12;

export function pathsBelow(
  agent: Subject,
  subAgentsOf: (agent: Subject) => readonly Subject[],
): Map<Subject, readonly Subject[]> {
  const paths = new Map<Subject, readonly Subject[]>().set(agent, []);
  for (const [caller, path] of paths) {
    for (const target of subAgentsOf(caller)) {
      if (!paths.has(target)) paths.set(target, [...path.slice(0, LONGEST_PATH - 1), target]);
    }
  }
  paths.delete(agent);
  return paths;
}

function indexUsers(objects: readonly InventoryObject[]): Map<Subject, InventoryObject[]> {
  const users = new Map<Subject, InventoryObject[]>();
  for (const object of objects) {
    for (const target of object.dependsOn) {
      const known = users.get(target);
      if (known) known.push(object);
      else users.set(target, [object]);
    }
  }
  return users;
}

export function indexInventory(inventory: Inventory): InventoryIndex {
  const bySubject = new Map<Subject, InventoryObject>();
  for (const object of inventory.objects) bySubject.set(object.subject, object);
  const get = (subject: Subject): InventoryObject | undefined => bySubject.get(subject);
  const byTarget = lazy(() => indexUsers(inventory.objects));
  const users = (subject: Subject): readonly InventoryObject[] => byTarget().get(subject) ?? [];
  const subAgents = memoize((agent: Subject) =>
    grantsOfKind(get(agent), "delegation").map(({ target }) => target),
  );
  const below = memoize((agent: Subject) => pathsBelow(agent, subAgents));

  function withDependants(subjects: Iterable<Subject>): Set<Subject> {
    const seen = new Set(subjects);
    for (const used of seen) for (const user of users(used)) seen.add(user.subject);
    return seen;
  }

  function effectiveTools(agent: Subject): Tool[] {
    const tools = new Map(toolsOf(get(agent)).map((tool) => [toolKey(tool), tool]));
    for (const [owner, via] of below(agent)) {
      for (const tool of toolsOf(get(owner))) {
        const known = tools.get(toolKey(tool));
        if (!known || (known.gated && !tool.gated) || power(tool) > power(known))
          tools.set(toolKey(tool), { ...tool, via });
      }
    }
    return [...tools.values()];
  }

  return {
    ...inventory,
    get,
    users,
    withDependants,
    below,
    effectiveTools: memoize(effectiveTools),
    agentsAbove: memoize((subject) =>
      [...withDependants([subject])].filter((user) => user !== subject && get(user)?.role === "agent").sort(),
    ),
  };
}
