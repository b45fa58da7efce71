import type { KeyPath } from "./location.js";

/** Stands for any position in a list. */
export const ITEM = "[]";

export function stepsOf(keys: KeyPath): string[] {
  return keys.map((key) => (typeof key === "number" ? ITEM : key));
}

/** `spec.declarative.tools[].type` */
export function schemaPath(keys: KeyPath): string {
  return stepsOf(keys).join(".").replaceAll(`.${ITEM}`, ITEM);
}
