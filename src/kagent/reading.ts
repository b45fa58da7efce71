import type { Grant, UnreadFields } from "../model/capability.js";
import type { InventoryObject } from "../model/inventory.js";
import type { DependencySetting } from "../model/setting.js";
import type { Subject } from "../model/subject.js";
import type { Tool } from "../model/tool.js";

/** What the reader of an object's kind and API generation makes of it. */
export type Reading = Pick<InventoryObject, "role" | "agent" | "labels" | "pods"> & {
  readonly tools?: readonly Tool[];
  readonly grants: readonly Grant[];
  readonly settings?: readonly DependencySetting[];
  /** For one of kagent's: the objects that it names. */
  readonly named?: readonly Subject[];
  readonly unread?: UnreadFields;
};
