import { isDeepStrictEqual } from "node:util";
import { isAlias, isMap, isScalar, visit } from "yaml";
import { parseSyntax } from "../manifests/syntax.js";
import { listAt } from "../model/values.js";
import { targetOf, type Edit } from "./edit.js";
import { fixText, type Source } from "./fix-text.js";
import { fixValue } from "./fix-value.js";

/** One YAML document of a file, from the start of its first line. */
export interface DocumentText {
  readonly text: string;
  readonly offset: number;
  readonly line: number;
}

/** The lines of `text` must end in `\n`. */
export function documentsIn(text: string): DocumentText[] {
  // At these, YAML and git count lines differently.
  if (/[\r\u0085\u2028\u2029]/.test(text)) return [];
  const syntax = parseSyntax(text);
  return syntax.documents.map(({ range: [start, , end] }) => {
    const offset = text.slice(0, start).lastIndexOf("\n") + 1;
    return { text: text.slice(offset, end), offset, line: syntax.lineAt(start) };
  });
}

/** Nothing for JSON, or for a document in which one edit could show in two places. */
export function plainSource(text: string): Source | undefined {
  const [document, ...others] = parseSyntax(text).documents;
  if (!document || others.length > 0 || document.errors.length > 0) return undefined;
  const problems: unknown[] = [];
  visit(document, (_key, node) => {
    const repeats = isMap(node) && new Set(node.items.map(({ key }) => String(key))).size < node.items.length;
    const oddKey = isMap(node) && node.items.some(({ key }) => !isScalar(key));
    if (isAlias(node) || repeats || oddKey) problems.push(node);
  });
  return problems.length === 0 && isMap(document.contents) && !document.contents.flow
    ? { text, document }
    : undefined;
}

/** The document with one edit. Nothing if its text would then say anything more or less than was meant. */
export function applyEdit(before: Source, edit: Edit): Source | undefined {
  const { keys, fix } = edit;
  const old: unknown = before.document.toJS();
  if (fix.type === "add-to-sibling-list" && listAt(old, ...targetOf(edit)).includes(fix.value)) return before;
  if (fix.type === "set-value" && listAt(old, ...keys.slice(0, -1)).includes(fix.value)) return undefined;
  // In 1.0 one gate holds for a whole binding, so it would stop that binding's other tools too.
  if (fix.type === "add-sibling" && fix.key === "requireApproval" && listAt(old, ...keys).length > 1)
    return undefined;
  const after = plainSource(fixText(before, keys, fix));
  if (!after || after.text === before.text) return undefined;
  return isDeepStrictEqual(after.document.toJS(), fixValue(old, keys, fix)) ? after : undefined;
}
