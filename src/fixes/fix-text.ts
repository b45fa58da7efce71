import { isMap, isNode, isScalar, isSeq, type Document, type Node, type Scalar, type YAMLMap } from "yaml";
import { plainScalar } from "../manifests/scalars.js";
import type { KeyPath } from "../model/location.js";
import type { Fix } from "../model/problem.js";

// Edits of a file's own text, so that its comments and layout stay. The caller checks what they come to.

export interface Source {
  readonly text: string;
  readonly document: Document.Parsed;
}

interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** A map's entry. */
interface Field {
  readonly map: YAMLMap;
  readonly key: Node;
  readonly value: Node;
}

const startOf = (node: Node): number => node.range?.[0] ?? 0;
const endOf = (node: Node): number => node.range?.[1] ?? 0;
const insert = (at: number, text: string): Splice => ({ from: at, to: at, text });
const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;
const columnOf = (text: string, node: Node): number => startOf(node) - lineStart(text, startOf(node));

/** The end of the last line that a node has text on. */
function lineEnd(text: string, node: Node): number {
  const last = isMap(node) ? node.items.at(-1)?.value : isSeq(node) ? node.items.at(-1) : undefined;
  if (isNode(last) && !("flow" in node && node.flow)) return lineEnd(text, last);
  return `${text}\n`.indexOf("\n", endOf(node) - 1);
}

/** Text is quoted as `like` is. */
function written(value: string | true, like?: Scalar): string {
  if (value === true) return "true";
  if (like?.type === "QUOTE_DOUBLE") return JSON.stringify(value);
  if (like?.type === "QUOTE_SINGLE") return `'${value.replaceAll("'", "''")}'`;
  return /^\w[\w./-]*$/.test(value) && plainScalar(value) === value ? value : JSON.stringify(value);
}

function fieldAt({ document }: Source, keys: KeyPath): Field | undefined {
  const map = document.getIn(keys.slice(0, -1), true);
  if (!isMap(map)) return undefined;
  const pair = map.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1));
  return isNode(pair?.key) && isNode(pair.value) ? { map, key: pair.key, value: pair.value } : undefined;
}

function replace(node: unknown, value: string | true): Splice[] {
  return isScalar(node) ? [{ from: startOf(node), to: endOf(node), text: written(value, node) }] : [];
}

function addAfter({ text }: Source, { map, key, value }: Field, entry: string): Splice[] {
  if (map.flow) return [insert(endOf(value), `, ${entry}`)];
  return [insert(lineEnd(text, value), `\n${" ".repeat(columnOf(text, key))}${entry}`)];
}

function addToList(source: Source, beside: KeyPath, key: string, value: string): Splice[] {
  const { text } = source;
  const item = written(value);
  const blockItem = (list: Node): string => `\n${" ".repeat(columnOf(text, list))}- ${item}`;
  const list = fieldAt(source, [...beside.slice(0, -1), key]);
  if (!list) {
    const model = fieldAt(source, beside);
    if (!model || !isSeq(model.value)) return [];
    return addAfter(source, model, `${key}:${model.value.flow ? ` [${item}]` : blockItem(model.value)}`);
  }
  if (!isSeq(list.value)) return [insert(endOf(list.key) + 1, ` [${item}]`)];
  if (!list.value.flow) return [insert(lineEnd(text, list.value), blockItem(list.value))];
  const last = list.value.items.at(-1);
  return [isNode(last) ? insert(endOf(last), `, ${item}`) : insert(startOf(list.value) + 1, item)];
}

/** The start of a key's line, or of the comments that stand right above it. */
function commentStart(text: string, key: Node): number {
  const comment = `${" ".repeat(columnOf(text, key))}#`;
  let start = lineStart(text, startOf(key));
  while (start > 0 && text.startsWith(comment, lineStart(text, start - 1)))
    start = lineStart(text, start - 1);
  return start;
}

/** Makes the field at `keys` the last of the map at `home`. */
function move(source: Source, keys: KeyPath, home: KeyPath): Splice[] {
  const { text, document } = source;
  const [field, map] = [fieldAt(source, keys), document.getIn(home, true)];
  if (!field || !isMap(map) || map.flow || field.map.flow) return [];
  const [from, to] = [commentStart(text, field.key), lineEnd(text, field.value)];
  const [column, indent] = [columnOf(text, field.key), " ".repeat(columnOf(text, map))];
  const lines = text.slice(from, to).split("\n");
  const moved = lines.map((line) => line.replace(new RegExp(`^ {${column}}`), indent)).join("\n");
  const withLineEnd = from > 0 ? { from: from - 1, to } : { from, to: to + 1 };
  return [{ ...withLineEnd, text: "" }, insert(lineEnd(text, map), `\n${moved}`)];
}

/** The map that a moved field goes to. */
export function homeOf(keys: KeyPath, fix: Extract<Fix, { type: `move-${string}` }>): KeyPath {
  return fix.type === "move-into" ? [...keys.slice(0, -1), ...fix.sibling] : keys.slice(0, -1 - fix.levels);
}

function splicesOf(source: Source, keys: KeyPath, fix: Fix): Splice[] {
  switch (fix.type) {
    case "set-value":
      return replace(source.document.getIn(keys, true), fix.value);
    case "rename-key":
      return replace(fieldAt(source, keys)?.key, fix.to);
    case "add-sibling": {
      const [field, present] = [keys, [...keys.slice(0, -1), fix.key]].map((at) => fieldAt(source, at));
      if (present) return replace(present.value, fix.value);
      return field ? addAfter(source, field, `${fix.key}: ${written(fix.value)}`) : [];
    }
    case "add-to-sibling-list":
      return addToList(source, keys.slice(0, -1), fix.key, fix.value);
    case "move-into":
    case "move-out":
      return move(source, keys, homeOf(keys, fix));
  }
}

/** The whole file, fixed. It is unchanged when the file's layout allows no edit. */
export function fixText(source: Source, keys: KeyPath, fix: Fix): string {
  return splicesOf(source, keys, fix)
    .sort((a, b) => b.from - a.from || b.to - a.to)
    .reduce((text, splice) => text.slice(0, splice.from) + splice.text + text.slice(splice.to), source.text);
}
