import { SERVER_GROUPS } from "../kagent/read/tools.js";
import type { KeyPath } from "../model/location.js";
import type { Mend } from "../model/problem.js";
import { listAt, textAt } from "../model/values.js";
import type { Source } from "./mend-text.js";

/** Whether a mend would trade one finding for another. */
export function bringsFault(before: Source, after: Source, keys: KeyPath, mend: Mend): boolean {
  const [old, mended]: unknown[] = [before.document.toJS(), after.document.toJS()];
  const parent = keys.slice(0, -1);
  const repeatsItem = mend.type === "set-value" && listAt(old, ...parent).includes(mend.value);
  const kind = textAt(mended, ...parent, "kind");
  const group = textAt(mended, ...parent, "apiGroup");
  const wrongGroup =
    kind !== textAt(old, ...parent, "kind") && group !== "" && group !== SERVER_GROUPS.get(kind);
  return repeatsItem || wrongGroup;
}
