import type { KeyPath } from "../model/location.js";
import type { Fix } from "../model/problem.js";
import { listAt, valueAt } from "../model/values.js";
import { homeOf } from "./fix-text.js";

/** What a document should hold after a fix, and nothing else. */
export function fixValue(original: unknown, keys: KeyPath, fix: Fix): unknown {
  const root = structuredClone(original);
  const [parent, own] = [keys.slice(0, -1), keys.at(-1) ?? ""];
  const holder = (at: KeyPath): object => Object(valueAt(root, ...at)) as object;
  const moveTo = (home: KeyPath, key: string | number): void => {
    Reflect.set(holder(home), key, valueAt(root, ...keys));
    Reflect.deleteProperty(holder(parent), own);
  };
  switch (fix.type) {
    case "set-value":
      Reflect.set(holder(parent), own, fix.value);
      break;
    case "add-sibling":
      // The syntax tree holds every scalar as text.
      Reflect.set(holder(parent), fix.key, String(fix.value));
      break;
    case "add-to-sibling-list": {
      const map = keys.slice(0, -2);
      Reflect.set(holder(map), fix.key, [...listAt(root, ...map, fix.key), fix.value]);
      break;
    }
    case "rename-key":
      moveTo(parent, fix.to);
      break;
    case "move-into":
    case "move-out":
      moveTo(homeOf(keys, fix), own);
  }
  return root;
}
