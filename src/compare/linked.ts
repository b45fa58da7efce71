import type { InventoryIndex } from "../model/inventory-index.js";
import type { Inventory, InventoryObject } from "../model/inventory.js";
import { rootOf } from "../tree/mounts.js";

export function isLinked(object: InventoryObject | undefined): boolean {
  return object !== undefined && rootOf(object.at.path) !== "";
}

/**
 * The base without what linked repositories do by themselves, so that another team's use of a host makes it no more
 * routine here. What the reviewed repository depends on stays, and so does what others get from it.
 */
export function ownPart(base: Inventory, head: InventoryIndex): Inventory {
  if (!base.objects.some(isLinked)) return base;
  const bySubject = new Map(base.objects.map((object) => [object.subject, object]));
  const own = new Set(
    [...base.objects, ...head.objects].filter((each) => !isLinked(each)).map(({ subject }) => subject),
  );
  const reached = new Set(own);
  for (const subject of reached)
    for (const object of [bySubject.get(subject), head.get(subject)])
      for (const target of object?.dependsOn ?? []) reached.add(target);
  const objects = base.objects.map((object) =>
    reached.has(object.subject)
      ? object
      : {
          ...object,
          capabilities: object.capabilities.filter((each) => "from" in each && own.has(each.from ?? "")),
        },
  );
  return { ...base, objects };
}
