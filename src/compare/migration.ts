import type { InventoryIndex } from "../model/inventory-index.js";
import { toolsOf, type InventoryObject } from "../model/inventory.js";
import { partsOf, withoutGroup, type Subject } from "../model/subject.js";
import type { Pair, Renames } from "./comparison.js";

export function isMigration({ before, after }: Pair): boolean {
  return before !== undefined && partsOf(before.subject).otherGroup !== partsOf(after.subject).otherGroup;
}

/**
 * The head's names for what an object named before it moved to another API group. A server is its address, whatever
 * kind of object stood for it. The rest go by name.
 */
export function migratedNames(
  base: InventoryIndex,
  before: InventoryObject,
  after: InventoryObject,
): Renames {
  const bare = (subject: Subject): string => withoutGroup(subject).replace(/^AgentTemplate\//, "Agent/");
  const byName = new Map(after.dependsOn.map((subject) => [bare(subject), subject]));
  const byAddress = new Map(toolsOf(after).map(({ route, server }) => [route?.address, server]));
  const names = new Map<Subject, Subject>();
  for (const subject of before.dependsOn) names.set(subject, byName.get(bare(subject)) ?? subject);
  for (const { server, route } of base.effectiveTools(before.subject))
    names.set(
      server,
      byName.get(bare(server)) ??
        (route?.address === undefined ? undefined : byAddress.get(route.address)) ??
        server,
    );
  return names;
}

/** Whether an agent could run any command before it had a shell of that name. */
export function hadShell(before: InventoryObject): boolean {
  return (
    before.agent?.type === "BYO" ||
    toolsOf(before).some((tool) => tool.server === "" && tool.class === "exec")
  );
}
