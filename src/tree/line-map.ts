import { diffLines, type ChangeObject } from "diff";
import { memoize } from "../model/collections.js";
import { readText, type Tree } from "./tree.js";

export interface MappedLine {
  readonly line: number;
  /** False when the other file lacks the line, and `line` is where it would be. */
  readonly exact: boolean;
}

/** Undefined when the other tree has no such file, or the two have too little in common. */
export type LineMap = (path: string, line: number) => MappedLine | undefined;

const MOST_EDITS = 2000;

/** Finds the lines of one tree in the files of the same path in another. */
export function lineMap(from: Tree, to: Tree): LineMap {
  const editsOf = memoize((path: string) => {
    const after = readText(to, path);
    const before = after === undefined ? undefined : readText(from, path);
    if (before === undefined || !after) return undefined;
    return diffLines(before, after, { maxEditLength: MOST_EDITS, stripTrailingCr: true });
  });
  return (path, line) => {
    const id = from.entries.get(path)?.id;
    if (id !== undefined && id === to.entries.get(path)?.id) return { line, exact: true };
    const edits = editsOf(path);
    return edits && follow(edits, line);
  };
}

function follow(edits: readonly ChangeObject<string>[], line: number): MappedLine | undefined {
  const lastLine = edits.reduce((sum, { removed, count }) => (removed ? sum : sum + count), 0);
  let from = 1;
  let to = 1;
  for (const { added, removed, count } of edits) {
    if (!added && line < from + count) {
      return removed
        ? { line: Math.min(to, lastLine), exact: false }
        : { line: to + line - from, exact: true };
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return undefined;
}
