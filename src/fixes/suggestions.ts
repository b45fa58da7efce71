import { isDeepStrictEqual } from "node:util";
import { isAlias, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import { parseSyntax } from "../manifests/syntax.js";
import { memoize } from "../model/collections.js";
import { toolOf, type Difference } from "../model/difference.js";
import type { Problem } from "../model/problem.js";
import type { Suggestion } from "../model/review.js";
import { credentialsIn, masked } from "../model/secrets.js";
import { ALL_TOOLS } from "../model/tool.js";
import { valueAt } from "../model/values.js";
import { readText, type Tree } from "../tree/tree.js";
import { fixText, type Source } from "./fix-text.js";
import { fixValue } from "./fix-value.js";
import { bringsProblem } from "./side-effects.js";

export type Repair = Pick<Problem, "at" | "autofix">;

/** Takes one repair for each environment, which must all agree. */
export type Suggest = (path: string, repairs: readonly (Repair | undefined)[]) => Suggestion | undefined;

const MOST_LINES = 30;
/** Each one parses its document again, and only a few are ever shown. */
const MOST_ATTEMPTS = 50;

/** Gating is certain only for an agent's own tool that it lists by name. */
export function gateRepair(change: Difference): Repair | undefined {
  const [{ kind }, tool] = [change, toolOf(change)];
  if (!tool || !["tool-added", "approval-removed"].includes(kind)) return undefined;
  if (tool.gated || tool.via.length > 0 || tool.name.includes(ALL_TOOLS)) return undefined;
  if (tool.at.keys.at(-3) === "mcp") {
    const at = { ...tool.at, keys: tool.at.keys.slice(0, -1) };
    return { at, autofix: { type: "add-sibling", key: "requireApproval", value: true } };
  }
  if (tool.at.keys.at(-2) !== "toolNames") return undefined;
  return { at: tool.at, autofix: { type: "add-to-sibling-list", key: "requireApproval", value: tool.name } };
}

export function suggester(head: Tree): Suggest {
  const documentsOf = memoize((path: string) => documentsIn(readText(head, path) ?? ""));
  let attempts = 0;
  return (path, repairs) => {
    const [first] = repairs;
    if (!first?.autofix || first.at.path !== path || path.endsWith(".json")) return undefined;
    const { at, autofix: fix } = first;
    if (at.inputs?.length || at.untraced || at.line !== undefined || at.side === "base") return undefined;
    if (!repairs.every((each) => isDeepStrictEqual([each?.at, each?.autofix], [at, fix]))) return undefined;
    const document = ++attempts > MOST_ATTEMPTS ? undefined : documentsOf(path)[at.document];
    if (!document) return undefined;

    const before = plainSource(document.text);
    const after = before && plainSource(fixText(before, at.keys, fix));
    if (!before || !after || after.text === before.text) return undefined;
    if (!isDeepStrictEqual(after.document.toJS(), fixValue(before.document.toJS(), at.keys, fix)))
      return undefined;
    return bringsProblem(before, after, at.keys, fix) ? undefined : difference(before, after, document.line);
  };
}

/** Each document's own lines, and the number of the first. */
function documentsIn(file: string): { text: string; line: number }[] {
  const text = file.replaceAll("\r\n", "\n");
  // At these, YAML and git count lines differently.
  if (/[\r\u0085\u2028\u2029]/.test(text)) return [];
  const syntax = parseSyntax(text);
  return syntax.documents.map(({ range: [start, , end] }) => ({
    text: text.slice(text.slice(0, start).lastIndexOf("\n") + 1, end),
    line: syntax.lineAt(start),
  }));
}

/** Nothing for JSON, or for a document in which one edit could show in two places. */
function plainSource(text: string): Source | undefined {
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

function difference(before: Source, after: Source, firstLine: number): Suggestion | undefined {
  const [old, fixed] = [before.text.split("\n"), after.text.split("\n")];
  const shortest = Math.min(old.length, fixed.length);
  let [start, tail] = [0, 0];
  while (start < shortest && old[start] === fixed[start]) start++;
  while (start + tail < shortest && old.at(-1 - tail) === fixed.at(-1 - tail)) tail++;
  // A suggestion replaces at least one line.
  if (start + tail === shortest) start--;
  const [oldEnd, fixedEnd] = [old.length - tail, fixed.length - tail];
  if (start < 0 || oldEnd - start > MOST_LINES) return undefined;
  // A misspelt or misplaced key shows what it holds only once it is fixed.
  if (holdsSecret(before, start, oldEnd) || holdsSecret(after, start, fixedEnd)) return undefined;
  return {
    startLine: firstLine + start,
    endLine: firstLine + oldEnd - 1,
    replaces: old.slice(start, oldEnd).join("\n"),
    text: fixed.slice(start, fixedEnd).join("\n"),
  };
}

function holdsSecret({ text, document }: Source, start: number, end: number): boolean {
  const lines = text.split("\n");
  const [from = 0, to = 0] = [start, end].map((count) => lines.slice(0, count).join("\n").length);
  const hides = (node: unknown, shown: unknown): boolean => {
    if (!isNode(node) || !node.range || node.range[1] <= from || node.range[0] >= to) return false;
    if (isMap(node)) return node.items.some(({ key, value }) => hides(value, valueAt(shown, String(key))));
    if (isSeq(node)) return node.items.some((item, index) => hides(item, valueAt(shown, index)));
    return isScalar(node) && node.value !== shown;
  };
  return credentialsIn(text.slice(from, to)).length > 0 || hides(document.contents, masked(document.toJS()));
}
