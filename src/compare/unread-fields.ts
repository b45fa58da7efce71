import { create } from "jsondiffpatch";
import type { UnreadFields } from "../model/capability.js";
import { canonical } from "../model/hash.js";
import type { KeyPath } from "../model/location.js";
import { isRecord, valueAt, type Fields } from "../model/values.js";

/** What no reader consumed. Lists whose order means nothing have become maps, keyed `[label]`. */
interface Rest {
  readonly fields: Fields;
  /** Turns a path in `fields` back into one in the manifest. */
  keysOf(path: readonly string[]): KeyPath;
}

/** One leaf that differs. A list is one leaf. */
export interface ChangedField {
  readonly name: string;
  readonly before: unknown;
  readonly after: unknown;
  readonly beforeKeys: KeyPath;
  readonly afterKeys: KeyPath;
}

const id = (keys: KeyPath): string => keys.join("\0");
const differ = create({ objectHash: canonical, arrays: { detectMove: false } });

export function restOf(unread: UnreadFields | undefined): Rest {
  const consumed = new Set(unread?.consumed.map(id));
  const labels = new Map(unread?.labelled.map(({ keys, name }) => [id(keys), name]));
  const realKeys = new Map<string, KeyPath>();

  function rest(value: unknown, keys: KeyPath, path: readonly string[]): unknown {
    if (value === null || consumed.has(id(keys))) return undefined;
    realKeys.set(id(path), keys);
    if (Array.isArray(value) && !labels.has(id([...keys, 0]))) {
      const items = value.map((item, index) =>
        item === null ? null : rest(item, [...keys, index], [...path, String(index)]),
      );
      return items.some((item) => item !== undefined)
        ? items.filter((item) => item !== undefined)
        : undefined;
    }
    if (!Array.isArray(value) && !isRecord(value)) return value;
    const entries = new Map<string, unknown>();
    for (const [written, item] of Object.entries(value)) {
      const key = Array.isArray(value) ? Number(written) : written;
      let name = typeof key === "number" ? `[${labels.get(id([...keys, key])) ?? ""}]` : key;
      if (entries.has(name)) name = `${name}[${key}]`;
      const left = rest(item, [...keys, key], [...path, name]);
      if (left !== undefined) entries.set(name, left);
    }
    return entries.size > 0 ? Object.fromEntries(entries) : undefined;
  }

  const fields = rest(unread?.manifest.body, [], []);
  return { fields: isRecord(fields) ? fields : {}, keysOf: (path) => realKeys.get(id(path)) ?? path };
}

function changedPaths(before: unknown, after: unknown, path: readonly string[]): (readonly string[])[] {
  if (![before, after].every((side) => side === undefined || isRecord(side))) return [path];
  const delta = differ.diff(before ?? {}, after ?? {}) ?? {};
  return Object.keys(delta).flatMap((key) =>
    changedPaths(valueAt(before, key), valueAt(after, key), [...path, key]),
  );
}

export function changedFields(before: UnreadFields | undefined, after: UnreadFields): ChangedField[] {
  if (before?.manifest.body === after.manifest.body) return [];
  const [old, now] = [restOf(before), restOf(after)];
  return changedPaths(old.fields, now.fields, [])
    .filter((path) => after.within?.every((key, index) => path[index] === key) ?? true)
    .map((path) => ({
      name: path.map((key, index) => (index === 0 || key.startsWith("[") ? key : `.${key}`)).join(""),
      before: valueAt(old.fields, ...path),
      after: valueAt(now.fields, ...path),
      beforeKeys: old.keysOf(path),
      afterKeys: now.keysOf(path),
    }));
}
