import type { Manifest } from "../../../manifests/manifest.js";
import type { KeyPath } from "../../../model/location.js";
import { isRecord, type Fields } from "../../../model/values.js";
import type { Trail } from "./cursor.js";
import { readSpec } from "./read.js";

/** What no reader consumed. Lists whose order means nothing have become maps, keyed `[label]`. */
export interface Unread {
  readonly fields: Fields;
  /** Turns a path in `fields` back into one in the manifest. */
  keysOf(path: readonly string[]): KeyPath;
}

// The subject holds these, or the cluster writes them.
const NOT_FIELDS: readonly KeyPath[] = [
  ["kind"],
  ["status"],
  ...["name", "namespace", "creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"].map(
    (key) => ["metadata", key],
  ),
  ["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"],
];

const id = (keys: KeyPath): string => keys.join("\0");

export function unreadFields(manifest: Manifest): Unread {
  const trail: Trail = { consumed: [...NOT_FIELDS], labelled: [] };
  readSpec(manifest, trail);
  const consumed = new Set(trail.consumed.map(id));
  const labels = new Map(trail.labelled.map(({ keys, name }) => [id(keys), name]));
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

  const fields = rest(manifest.body, [], []);
  return { fields: isRecord(fields) ? fields : {}, keysOf: (path) => realKeys.get(id(path)) ?? path };
}
