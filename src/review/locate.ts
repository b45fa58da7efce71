import { resolveLinks } from "../deploy/links.js";
import { anyLineFinder, findLines, type LineCache } from "../manifests/locate.js";
import { parseYaml } from "../manifests/parse.js";
import { groupBy, memoize } from "../model/collections.js";
import type { KeyPath, Location, Side } from "../model/location.js";
import { textAt, valueAt } from "../model/values.js";
import { unmount } from "../tree/mounts.js";
import { readText, type Tree } from "../tree/tree.js";
import { overrideFinder, type Wanted } from "./trace.js";

type Trees = Readonly<Record<Side, Tree>>;

function firstEdit(trees: Trees, path: string): Location {
  const side = trees.head.entries.has(path) ? "head" : "base";
  const [before = [], after = []] = [trees.base, trees.head].map((tree) =>
    readText(tree, path)?.replace(/\n$/, "").split("\n"),
  );
  const differs = after.findIndex((line, index) => line !== before[index]);
  return { path, side, line: differs < 0 ? Math.max(after.length, 1) : differs + 1 };
}

/** Finds the line of a key, also inside a block of text that holds YAML, such as an inline patch. */
function nestedLineFinder(text: string): (document: number, keys: KeyPath) => number {
  const [lineOf, lines, { documents }] = [anyLineFinder(text), text.split("\n"), parseYaml(text)];
  return (document, keys) => {
    const line = lineOf(document, keys);
    const root = documents.find(({ index }) => index === document)?.value;
    const depth = keys.findIndex((_key, index) => typeof valueAt(root, ...keys.slice(0, index)) === "string");
    if (depth < 0 || !/\|[+-]?\s*(#.*)?$/.test(lines[line - 1] ?? "")) return line;
    return line + nestedLineFinder(textAt(root, ...keys.slice(0, depth)))(0, keys.slice(depth));
  };
}

/** Points at the patch or Helm value that decides a value, else at an edited input of its build, else at its source. */
export function locateAll<Item extends Wanted>(
  trees: Trees,
  items: readonly Item[],
  known: LineCache,
): (Item & { readonly location: Location })[] {
  const changed = (path: string): boolean =>
    trees.base.entries.get(path)?.id !== trees.head.entries.get(path)?.id;
  const editOf = memoize((path: string) => firstEdit(trees, path));
  const findOverride = overrideFinder(trees, changed);
  const linesIn = memoize((side: Side) =>
    memoize((path: string) => nestedLineFinder(readText(trees[side], path) ?? "")),
  );
  const sideOf = ({ at, side }: Wanted): Side => at.side ?? side;
  const causeOf = memoize((item: Wanted): Location | undefined => {
    const { at, edit } = item;
    const override = findOverride({ at, edit, side: sideOf(item) });
    if (override) {
      const {
        at: { path, document, keys },
        side,
      } = override;
      return { path, side, line: linesIn(side)(path)(document, keys) };
    }
    const edited = at.untraced || (edit && !changed(at.path)) ? at.inputs?.find(changed) : undefined;
    return edited === undefined ? undefined : editOf(edited);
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
    const location = causeOf(item) ?? { path: at.path, line: linesOn(side).get(at) ?? 1, side };
    return { location: { ...location, ...unmount(location.path) }, ...item };
  });
}
