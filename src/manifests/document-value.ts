import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Alias,
  type Document,
  type Node,
  type YAMLMap,
} from "yaml";
import { LIMITS, pastLimit } from "../model/limits.js";
import type { KeyPath } from "../model/location.js";
import { isRecord } from "../model/values.js";
import { keyText } from "./scalars.js";
import { isMergeKey, scalarValue } from "./syntax.js";

/** kubectl would refuse the document. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly pastLimit = false,
  ) {
    super(message);
  }
}

interface Anchored {
  readonly value: unknown;
  readonly weight: number;
  readonly height: number;
}

interface Walk {
  readonly anchors: Map<string, Anchored>;
  readonly duplicateKeys: KeyPath[];
  /** Values so far, with aliases expanded. Long text counts for many. */
  weight: number;
  aliased: number;
  deepest: number;
}

/** The data of one YAML document, and the keys that it repeats. */
export function documentValue(document: Document.Parsed): { value: unknown; duplicateKeys: KeyPath[] } {
  const walk: Walk = { anchors: new Map(), duplicateKeys: [], weight: 0, aliased: 0, deepest: 0 };
  return { value: valueOf(document.contents, [], walk), duplicateKeys: walk.duplicateKeys };
}

function refuse(node: Node, message: string, limit = false): never {
  throw new Unreadable(message, node.range?.[0] ?? 0, limit);
}

function reach(node: Node, depth: number, walk: Walk): void {
  if (depth > LIMITS.nesting.most) refuse(node, pastLimit("nesting", "It"), true);
  walk.deepest = Math.max(walk.deepest, depth);
}

function valueOf(node: unknown, keys: KeyPath, walk: Walk): unknown {
  if (!isNode(node)) return null;
  if (isAlias(node)) return aliasValue(node, keys, walk);
  const { weight, deepest } = walk;
  walk.deepest = 0;
  reach(node, keys.length, walk);
  const value = ownValue(node, keys, walk);
  if (node.anchor)
    walk.anchors.set(node.anchor, {
      value,
      weight: walk.weight - weight,
      height: walk.deepest - keys.length,
    });
  walk.deepest = Math.max(walk.deepest, deepest);
  return value;
}

function ownValue(node: Node, keys: KeyPath, walk: Walk): unknown {
  walk.weight += 1;
  if (isCollection(node) && node.flow) refuseQuestionMarks(node.items);
  if (isMap(node)) return mapValue(node, keys, walk);
  if (isSeq(node)) return node.items.map((item, index) => valueOf(item, [...keys, index], walk));
  const value = isScalar(node) ? scalarValue(node) : null;
  if (typeof value === "string") walk.weight += value.length >> 8;
  if (typeof value === "number" && !Number.isFinite(value))
    refuse(node, "JSON has no infinity or NaN; quote it");
  return value;
}

/** Inside brackets, Go's parser ends unquoted text at a question mark. */
function refuseQuestionMarks(items: readonly unknown[]): void {
  for (const node of items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))) {
    if (isScalar(node) && node.type === "PLAIN" && String(node.value).includes("?"))
      refuse(node, "text that holds a question mark is inside brackets and not quoted");
  }
}

function aliasValue(alias: Alias, keys: KeyPath, walk: Walk): unknown {
  const anchored = walk.anchors.get(alias.source) ?? refuse(alias, "an alias (*) names no anchor before it");
  walk.weight += anchored.weight;
  walk.aliased += anchored.weight;
  if (walk.aliased > LIMITS["alias expansion"].most) refuse(alias, pastLimit("alias expansion", "It"), true);
  reach(alias, keys.length + anchored.height, walk);
  return anchored.value;
}

/** Later entries win, and that includes a `<<` written after an explicit key. */
function mapValue(map: YAMLMap, keys: KeyPath, walk: Walk): unknown {
  const entries: [string, unknown][] = [];
  const written = new Set<string>();
  for (const pair of map.items) {
    if (isMergeKey(pair.key)) {
      for (const source of [valueOf(pair.value, keys, walk)].flat().reverse()) {
        if (!isRecord(source)) refuse(map, "a merge key (<<) takes a map or a list of maps");
        for (const entry of Object.entries(source)) entries.push(entry);
      }
      continue;
    }
    const key =
      keyText(valueOf(pair.key, keys, walk)) ??
      refuse(map, "a key is not text; quote a value that starts with {{");
    if (written.has(key)) walk.duplicateKeys.push([...keys, key]);
    written.add(key);
    entries.push([key, valueOf(pair.value, [...keys, key], walk)]);
  }
  return Object.fromEntries(entries);
}
