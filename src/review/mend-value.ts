import type { KeyPath } from "../model/location.js";
import type { Mend } from "../model/problem.js";
import { listAt, valueAt } from "../model/values.js";
import { homeOf } from "./mend-text.js";

/** What a document should hold after a mend, and nothing else. */
export function mendValue(original: unknown, keys: KeyPath, mend: Mend): unknown {
  const root = structuredClone(original);
  const [parent, own] = [keys.slice(0, -1), keys.at(-1) ?? ""];
  const holder = (at: KeyPath): object => Object(valueAt(root, ...at)) as object;
  const moveTo = (home: KeyPath, key: string | number): void => {
    Reflect.set(holder(home), key, valueAt(root, ...keys));
    Reflect.deleteProperty(holder(parent), own);
  };
  switch (mend.type) {
    case "set-value":
      Reflect.set(holder(parent), own, mend.value);
      break;
    case "add-sibling":
      Reflect.set(holder(parent), mend.key, mend.value);
      break;
    case "add-to-sibling-list": {
      const map = keys.slice(0, -2);
      Reflect.set(holder(map), mend.key, [...listAt(root, ...map, mend.key), mend.value]);
      break;
    }
    case "rename-key":
      moveTo(parent, mend.to);
      break;
    case "move-into":
    case "move-out":
      moveTo(homeOf(keys, mend), own);
  }
  return root;
}
