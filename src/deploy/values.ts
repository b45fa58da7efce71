import { LIMITS } from "../model/limits.js";
import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { isRecord, listAt, recordAt, valueAt, type Fields } from "../model/values.js";
import type { ChartRelease, ValuesSource } from "./deployment.js";
import type { Layout } from "./layout.js";

/** As Helm merges: maps merge, and all else is replaced. A null stays, to delete a default later. */
export function mergeValues(weaker: Fields, stronger: Fields): Fields {
  const merged = Object.entries(stronger).map(([key, value]): [string, unknown] => {
    const under = valueAt(weaker, key);
    return [key, isRecord(under) && isRecord(value) ? mergeValues(under, value) : value];
  });
  return Object.fromEntries([...Object.entries(weaker), ...merged]);
}

/** Where a value is set. One that is left to default is the version's doing. */
export function placeOfValue({ values, versionAt }: ChartRelease, keys: KeyPath): Place {
  const source = values.findLast((each) => valueAt(each.values, ...keys) !== undefined);
  const place = source ? { ...source.at, keys: [...source.at.keys, ...keys] } : versionAt;
  const inputs = [...values.map(({ at }) => at), versionAt].flatMap((at) => [at.path, ...(at.inputs ?? [])]);
  return { ...place, inputs };
}

/** Nothing, if there is no such file. */
export function valuesFile(layout: Layout, path: string | undefined): ValuesSource[] {
  return path !== undefined && layout.isFile(path)
    ? [{ values: layout.fields(path) ?? {}, at: { path, document: 0, keys: [] } }]
    : [];
}

export function mergeSources(sources: readonly ValuesSource[]): Fields {
  return sources.reduce<Fields>((all, { values }) => mergeValues(all, values), {});
}

const LONGEST_LIST = 1000;

function withValue(into: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(into, key), rest, value);
  if (typeof key === "string") return { ...recordAt(into), [key]: inner };
  const list = listAt(into);
  return Array.from({ length: Math.max(list.length, key + 1) }, (_item, index) =>
    index === key ? inner : (list[index] ?? null),
  );
}

function setScalar(text: string): unknown {
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

/** The keys that `--set` means by `a.b[0]`. */
export function keysOfSet(name: string): KeyPath {
  return [...name.matchAll(/((?:\\.|[^.[\\])+)|\[(\d+)\]/g)]
    .slice(0, LIMITS.nesting.most)
    .map(([, key, index]) => key?.replace(/\\(.)/g, "$1") ?? Math.min(Number(index), LONGEST_LIST));
}

/** Helm's `--set NAME=TEXT`, as one more source. It can edit an item of a list in the earlier ones. */
export function setValue(
  earlier: readonly ValuesSource[],
  name: string,
  text: string,
  literal: boolean,
  at: Place,
): ValuesSource {
  const keys = keysOfSet(name);
  const list = /^\{(.*)\}$/.exec(text)?.[1]?.split(",");
  const value = literal ? text : (list?.filter(Boolean).map(setScalar) ?? setScalar(text));
  const start = keys.some((key) => typeof key === "number") ? mergeSources(earlier) : {};
  return { values: recordAt(withValue(start, keys, value)), at };
}
