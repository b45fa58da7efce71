import { findLines, type LineCache } from "../manifests/locate.js";
import type { Location, Side } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { resolveLinks } from "../deploy/links.js";
import { groupBy, memoize, unique } from "../model/collections.js";
import { readText, type Tree } from "../tree/tree.js";

export interface Wanted {
  readonly at: Place;
  readonly side: Side;
  /** Asks for what the pull request did, where that can be told. */
  readonly edit: boolean;
}

type Trees = Readonly<Record<Side, Tree>>;

function firstEdit(trees: Trees, path: string): Location {
  const side = trees.head.entries.has(path) ? "head" : "base";
  const [before = [], after = []] = [trees.base, trees.head].map((tree) =>
    readText(tree, path)?.replace(/\n$/, "").split("\n"),
  );
  const differs = after.findIndex((line, index) => line !== before[index]);
  return { path, side, line: differs < 0 ? Math.max(after.length, 1) : differs + 1 };
}

/** The line on which each word of a file first stands, comments aside. */
function wordLines(text: string): Map<string, number> {
  const words = text.split("\n").flatMap((line, index) =>
    line
      .replace(/(^|\s)#.*/, "")
      .split(/[\s"',[\]{}]+/)
      .map((word) => [word, index + 1] as const),
  );
  return new Map(words.reverse());
}

/** Finds the one patch that spells out a built value. */
function patchFinder(tree: Tree, side: Side): (at: Place) => Location | undefined {
  const wordsOf = memoize((path: string) => wordLines(readText(tree, path) ?? ""));
  return ({ built, inputs = [] }) => {
    if (!built) return undefined;
    const found = unique(inputs).flatMap((path) => {
      const line = wordsOf(path).get(built);
      return line ? [{ path, line, side }] : [];
    });
    return found.length === 1 ? found[0] : undefined;
  };
}

/** Points at the source where a value can be traced there, and else at the patch or values file that changed or has it. */
export function locateAll<Item extends Wanted>(
  trees: Trees,
  items: readonly Item[],
  known: LineCache,
): (Item & { readonly location: Location })[] {
  const changed = (path: string): boolean =>
    trees.base.entries.get(path)?.id !== trees.head.entries.get(path)?.id;
  const editOf = memoize((path: string) => firstEdit(trees, path));
  const patchOn = memoize((side: Side) => patchFinder(trees[side], side));
  const sideOf = ({ at, side }: Wanted): Side => at.side ?? side;
  const causeOf = memoize((item: Wanted): Location | undefined => {
    const { at, edit } = item;
    const edited = at.untraced || (edit && !changed(at.path)) ? at.inputs?.find(changed) : undefined;
    if (edited !== undefined) return editOf(edited);
    return edit && changed(at.path) ? undefined : patchOn(sideOf(item))(at);
  });
  const bySide = groupBy(
    items.filter((item) => causeOf(item) === undefined),
    sideOf,
  );
  const linesOn = memoize((side: Side) =>
    findLines(resolveLinks(trees[side]).tree, bySide.get(side)?.map(({ at }) => at) ?? [], known),
  );
  return items.map((item) => {
    const [side, { at }] = [sideOf(item), item];
    return { location: causeOf(item) ?? { path: at.path, line: linesOn(side).get(at) ?? 1, side }, ...item };
  });
}
