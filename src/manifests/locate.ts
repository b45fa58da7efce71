import { isAlias, isMap, isNode, isScalar, isSeq, type Document, type Node } from "yaml";
import { lazy, memoize } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { readText, type Tree } from "../tree/tree.js";
import { plainLineFinder } from "./plain-yaml.js";
import { keyText } from "./scalars.js";
import { isMergeKey, parseSyntax, scalarValue } from "./syntax.js";

/** A map's entry or a list's item: where it starts, and its value. */
interface Child {
  readonly start: Node;
  readonly value: unknown;
}

/** Gives the line of a place, or of the nearest key above it that the file has. */
export function lineFinder(tree: Tree): (place: Place) => number {
  const finderOf = memoize((path: string) => {
    const text = readText(tree, path) ?? "";
    return { plain: plainLineFinder(text), any: anyLineFinder(text) };
  });
  return ({ path, line, document, keys }) =>
    line ?? finderOf(path).plain(document, keys) ?? finderOf(path).any(document, keys);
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
