import { diffLines } from "diff";
import { LIMITS } from "../model/limits.js";
import { readTexts, type Tree } from "./tree.js";

export interface MappedLine {
  readonly line: number;
  /** False when the other file lacks the line, and `line` is where it would be. */
  readonly exact: boolean;
}

/** Lines in a row that are added, removed or kept. */
interface Run {
  readonly added: boolean;
  readonly removed: boolean;
  readonly count: number;
}

/** How files differ, by path. Null when one tree lacks the file or the two have too little in common. */
export type LineMap = ReadonlyMap<string, readonly Run[] | null>;

const MOST_EDITS = 2000;

function runsBetween(before: string | undefined, after: string | undefined): Run[] | null {
  if (before === undefined || !after) return null;
  const edits = diffLines(before, after, { maxEditLength: MOST_EDITS, stripTrailingCr: true });
  return edits?.map(({ added, removed, count }) => ({ added, removed, count })) ?? null;
}

/** Compares some files of two trees. Those that are the same are left out. */
export function lineMap(from: Tree, to: Tree, paths: readonly string[]): LineMap {
  const differs = (path: string): boolean =>
    !from.entries.has(path) || from.entries.get(path)?.id !== to.entries.get(path)?.id;
  const changed = paths.filter(differs);
  const comparable = changed.filter((path) =>
    [from, to].every(({ entries }) => (entries.get(path)?.size ?? Infinity) <= LIMITS["file size"].most),
  );
  const [before, after] = [readTexts(from, comparable), readTexts(to, comparable)];
  return new Map(changed.map((path) => [path, runsBetween(before.get(path), after.get(path))]));
}

/** Finds a line of the first tree in the second. */
export function followLine(map: LineMap, path: string, line: number): MappedLine | undefined {
  const runs = map.get(path);
  if (runs === undefined) return { line, exact: true };
  if (runs === null) return undefined;
  const lastLine = runs.reduce((sum, { removed, count }) => (removed ? sum : sum + count), 0);
  let from = 1;
  let to = 1;
  for (const { added, removed, count } of runs) {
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
