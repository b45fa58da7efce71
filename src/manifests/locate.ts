import { LRUCache } from "lru-cache";
import { isAlias, isMap, isNode, isScalar, isSeq, type Document, type Node } from "yaml";
import { groupBy, lazy } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { readTexts, type Tree } from "../tree/tree.js";
import { plainLineFinder } from "./plain-yaml.js";
import { keyText } from "./scalars.js";
import { isMergeKey, parseSyntax, scalarValue } from "./syntax.js";

/** A map's entry or a list's item: where it starts, and its value. */
interface Child {
  readonly start: Node;
  readonly value: unknown;
}

/** Lines that have been found, by blob id and key path. */
export type LineCache = LRUCache<string, number>;

export function newLineCache(): LineCache {
  return new LRUCache({ maxSize: 16 * 1024 * 1024, sizeCalculation: (_line, key) => key.length + 50 });
}

/** The line of each place, or of the nearest key above it that the file has. Ask for many at once. */
export function findLines(tree: Tree, places: readonly Place[], known = newLineCache()): Map<Place, number> {
  const keyOf = ({ path, document, keys }: Place): string =>
    `${tree.entries.get(path)?.id ?? ""} ${document} ${JSON.stringify(keys)}`;
  const lines = new Map<Place, number>();
  for (const place of places) {
    const line = place.line ?? known.get(keyOf(place));
    if (line !== undefined) lines.set(place, line);
  }
  const unknown = groupBy(
    places.filter((place) => !lines.has(place)),
    ({ path }) => path,
  );
  const texts = readTexts(tree, unknown.keys());
  for (const [path, inFile] of unknown) {
    const text = texts.get(path) ?? "";
    const [plain, any] = [plainLineFinder(text), anyLineFinder(text)];
    for (const place of inFile) {
      const line = plain(place.document, place.keys) ?? any(place.document, place.keys);
      lines.set(place, line);
      known.set(keyOf(place), line);
    }
  }
  return lines;
}

export function anyLineFinder(text: string): (document: number, keys: KeyPath) => number {
  const syntax = lazy(() => parseSyntax(text));
  return (index, keys) => {
    const document = syntax().documents[index];
    const offset = document && deepest(document, keys)?.range?.[0];
    return offset === undefined ? 1 : syntax().lineAt(offset);
  };
}

function deepest(document: Document.Parsed, keys: KeyPath): Node | undefined {
  let found: Child | undefined = document.contents
    ? { start: document.contents, value: document.contents }
    : undefined;
  for (const key of keys) {
    const child = childOf(found?.value, key, document, 0);
    if (!child) break;
    found = child;
  }
  return found?.start;
}

function childOf(
  parent: unknown,
  key: string | number,
  document: Document,
  depth: number,
): Child | undefined {
  const node = isAlias(parent) ? parent.resolve(document) : parent;
  if (isSeq(node)) {
    const item = typeof key === "number" ? node.items[key] : undefined;
    return isNode(item) ? { start: item, value: item } : undefined;
  }
  if (!isMap(node) || depth > LIMITS.nesting.most) return undefined;
  for (const pair of node.items.toReversed()) {
    if (isMergeKey(pair.key)) {
      const sources = isSeq(pair.value) ? pair.value.items : [pair.value];
      const merged = sources.map((source) => childOf(source, key, document, depth + 1)).find(Boolean);
      if (merged) return merged;
    } else if (isScalar(pair.key) && keyText(scalarValue(pair.key)) === key) {
      return { start: pair.key, value: pair.value };
    }
  }
  return undefined;
}
