import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq } from "yaml";
import { memoize } from "../model/collections.js";
import type { Suggestion } from "../model/review.js";
import { credentialsIn, masked } from "../model/secrets.js";
import { valueAt } from "../model/values.js";
import { readText, type Tree } from "../tree/tree.js";
import { applyEdit, documentsIn, plainSource } from "./documents.js";
import { compareEdits, targetOf, type Edit } from "./edit.js";
import type { Source } from "./fix-text.js";
import { bringsProblem } from "./side-effects.js";

/** Edits that touch the same place share one suggestion. Where they cannot, the earlier one keeps its own. */
export type Suggest = (edits: readonly Edit[]) => ReadonlyMap<Edit, Suggestion>;

/** Edits of one document, and the suggestion that makes them all. */
interface Group {
  readonly edits: readonly [Edit, ...Edit[]];
  readonly suggestion: Suggestion;
}

const MOST_LINES = 30;
/** Each one parses its document again, and only a few are ever shown. */
const MOST_ATTEMPTS = 50;

export function suggester(head: Tree): Suggest {
  const documentsOf = memoize((path: string) =>
    path.endsWith(".json") ? [] : documentsIn((readText(head, path) ?? "").replaceAll("\r\n", "\n")),
  );
  let attempts = 0;

  function groupOf(edits: Group["edits"]): Group | undefined {
    const document = documentsOf(edits[0].path)[edits[0].document];
    const before = document && plainSource(document.text);
    const after = edits
      .toSorted(compareEdits)
      .reduce((source, edit) => source && applyEdit(source, edit), before);
    if (!before || !after || after === before || bringsProblem(before, after, edits)) return undefined;
    const suggestion = difference(before, after, document.line);
    return suggestion && { edits, suggestion };
  }

  function joined(groups: readonly Group[], group: Group | undefined): Group[] | undefined {
    if (!group) return undefined;
    const other = groups.find((each) => touch(each, group));
    if (!other) return [...groups, group];
    return joined(
      groups.filter((each) => each !== other),
      groupOf([...other.edits, ...group.edits]),
    );
  }

  return (edits) => {
    let groups: Group[] = [];
    for (const edit of edits)
      if (++attempts <= MOST_ATTEMPTS) groups = joined(groups, groupOf([edit])) ?? groups;
    return new Map(groups.flatMap((group) => group.edits.map((edit) => [edit, group.suggestion] as const)));
  };
}

/** They share a line, or would each write the same key. */
function touch(a: Group, b: Group): boolean {
  const [[one], [other]] = [a.edits, b.edits];
  if (one.path !== other.path || one.document !== other.document) return false;
  return (
    (a.suggestion.startLine <= b.suggestion.endLine && b.suggestion.startLine <= a.suggestion.endLine) ||
    a.edits.some((mine) => b.edits.some((theirs) => isDeepStrictEqual(targetOf(mine), targetOf(theirs))))
  );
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
