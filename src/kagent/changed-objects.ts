import type { Subject } from "../model/subject.js";
import { kindInput, type ClusterObject } from "./cluster.js";
import { dataOf } from "../cluster/secrets.js";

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
    if (old && isSame(old, object)) kept.push(old);
    else changed.push(object);
  }
  let next = 0;
  for (const old of before.values()) {
    if (old === kept[next]) next += 1;
    else changed.push(old);
  }
  return next === kept.length ? changed : undefined;
}

/** The lookups of a cluster whose answers an object is part of. */
export function inputsOf(object: ClusterObject): string[] {
  return [object.subject, kindInput(object.kind), dataOf(object)?.subject ?? object.subject];
}
