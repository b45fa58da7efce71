import { lineFinder } from "../manifests/locate.js";
import type { Location, Side } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { resolveLinks } from "../deploy/links.js";
import { lazy } from "../model/collections.js";
import { readText, type Tree } from "../tree/tree.js";

/** `edit` asks for what the pull request did, where that can be told. */
export type Locate = (place: Place, side: Side, edit: boolean) => Location;

/** Points at the source where a value can be traced there, and else at the patch or values file that changed. */
export function locator(trees: Readonly<Record<Side, Tree>>): Locate {
  const lines = {
    base: lazy(() => lineFinder(resolveLinks(trees.base).tree)),
    head: lazy(() => lineFinder(resolveLinks(trees.head).tree)),
  };
  const changed = (path: string): boolean =>
    trees.base.entries.get(path)?.id !== trees.head.entries.get(path)?.id;

  function firstEdit(path: string): Location {
    const side = trees.head.entries.has(path) ? "head" : "base";
    const [before = [], after = []] = [trees.base, trees.head].map((tree) =>
      readText(tree, path)?.replace(/\n$/, "").split("\n"),
    );
    const differs = after.findIndex((line, index) => line !== before[index]);
    return { path, side, line: differs < 0 ? Math.max(after.length, 1) : differs + 1 };
  }

  return (place, asked, edit) => {
    const side = place.side ?? asked;
    const inputs = place.untraced || (edit && !changed(place.path)) ? (place.inputs ?? []) : [];
    const cause = inputs.find(changed);
    return cause === undefined ? { path: place.path, line: lines[side]()(place), side } : firstEdit(cause);
  };
}
