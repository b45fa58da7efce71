import { memoize } from "../model/collections.js";
import { NOTHING_CHANGED, type IsChanged } from "../model/query-cache.js";
import type { Subject } from "../model/subject.js";
import type { ClusterObject, Index } from "./cluster.js";

type Objects = ReadonlyMap<Subject, ClusterObject>;

/** An unchanged file gives the very same manifests, so only those that were moved or built need a closer look. */
function isSame({ manifest: a, provenance }: ClusterObject, other: ClusterObject): boolean {
  const b = other.manifest;
  if (provenance !== other.provenance) return false;
  const equal = (field: keyof typeof a): boolean =>
    a[field] === b[field] || JSON.stringify(a[field]) === JSON.stringify(b[field]);
  return a === b || Object.keys({ ...a, ...b }).every((field) => equal(field as keyof typeof a));
}

/** Each version of the objects that differ. Undefined when the others come in another order, which can matter too. */
export function changedObjects(before: Objects, after: Objects): ClusterObject[] | undefined {
  const [changed, kept]: [ClusterObject[], ClusterObject[]] = [[], []];
  for (const object of after.values()) {
    const old = before.get(object.subject);
    if (old && (old === object || isSame(old, object))) kept.push(old);
    else changed.push(object);
  }
  let next = 0;
  for (const old of before.values()) {
    if (old === kept[next]) next += 1;
    else changed.push(old);
  }
  return next === kept.length ? changed : undefined;
}

/** Tells which look-ups give another answer in the second cluster. Undefined when any may. */
export function changesBetween(before: Objects, after: Objects): IsChanged | undefined {
  const changed = changedObjects(before, after);
  if (!changed) return undefined;
  if (changed.length === 0) return NOTHING_CHANGED;
  const keysIn = memoize((index: object) => new Set(changed.flatMap(index as Index)));
  return (index, key) => keysIn(index).has(key);
}
