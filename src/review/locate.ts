import { findLines, type LineCache } from "../manifests/locate.js";
import type { Location, Side } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { resolveLinks } from "../deploy/links.js";
import { groupBy, memoize } from "../model/collections.js";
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

/** Points at the source where a value can be traced there, and else at the patch or values file that changed. */
export function locateAll<Item extends Wanted>(
  trees: Trees,
  items: readonly Item[],
  known: LineCache,
): (Item & { readonly location: Location })[] {
  const changed = (path: string): boolean =>
    trees.base.entries.get(path)?.id !== trees.head.entries.get(path)?.id;
  const editOf = memoize((path: string) => firstEdit(trees, path));
  const causeOf = ({ at, edit }: Wanted): string | undefined =>
    at.untraced || (edit && !changed(at.path)) ? at.inputs?.find(changed) : undefined;
  const sideOf = ({ at, side }: Wanted): Side => at.side ?? side;
  const bySide = groupBy(
    items.filter((item) => causeOf(item) === undefined),
    sideOf,
  );
  const linesOn = memoize((side: Side) =>
    findLines(resolveLinks(trees[side]).tree, bySide.get(side)?.map(({ at }) => at) ?? [], known),
  );
  return items.map((item) => {
    const [cause, side, { at }] = [causeOf(item), sideOf(item), item];
    const location =
      cause === undefined ? { path: at.path, line: linesOn(side).get(at) ?? 1, side } : editOf(cause);
    return { location, ...item };
  });
}
