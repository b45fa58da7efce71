import type { Difference } from "../model/difference.js";
import { settingsOfObject, type InventoryObject } from "../model/inventory.js";
import { settingChange, settingEdits } from "./settings.js";

/** The fields that no reader consumed in an agent's template, Harness and policies. */
export function partFieldChanges(before: InventoryObject, after: InventoryObject): Difference[] {
  return settingEdits(settingsOfObject(before), settingsOfObject(after)).map((edit) => ({
    ...settingChange(after.subject, edit),
    kind: "field-changed",
    direction: "neutral",
    traits: {},
  }));
}
