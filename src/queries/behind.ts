import type { ListedDependency } from "../model/agent-list.js";
import { unique } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { settingsOfObject, type InventoryObject } from "../model/inventory.js";
import { redact } from "../model/secrets.js";
import { withoutGroup, type Subject } from "../model/subject.js";

function imagesOf(object: InventoryObject): string[] {
  const images = settingsOfObject(object).filter(({ sort }) => sort === "image");
  return unique(images.flatMap(({ shown }) => (shown ? [redact(shown)] : [])));
}

/** All that an object leads to, nearest first. Another agent has a listing of its own. */
function reachedFrom(inventory: InventoryIndex, start: Subject): InventoryObject[] {
  const [seen, found] = [new Set([start]), new Array<InventoryObject>()];
  for (const subject of seen) {
    const object = inventory.get(subject);
    if (!object || object.role === "agent") continue;
    if (subject !== start && object.provenance !== "assumed") found.push(object);
    for (const next of object.dependsOn) seen.add(next);
  }
  return found;
}

/** What stands behind each of these servers and models. One with nothing in the repository is left out. */
export function listDependencies(inventory: InventoryIndex, used: readonly Subject[]): ListedDependency[] {
  return unique(used)
    .map((subject) => ({
      subject: withoutGroup(subject),
      behind: reachedFrom(inventory, subject).map((object) => ({
        subject: withoutGroup(object.subject),
        images: imagesOf(object),
      })),
    }))
    .filter(({ behind }) => behind.length > 0);
}
