import { joinLists, onlyRaising, type ListFinder } from "../kagent/tool-lists.js";
import { memoize, unique } from "../model/collections.js";
import { hintsOf, stricterHint, type SavedTools, type ToolList } from "../model/tool-list.js";
import { loadToolLists, toolListPath, type SavedLists } from "../settings/tool-lists.js";
import { mountedPath, mountedRoot, type Mount } from "../tree/mounts.js";
import type { BaseConfig } from "./base-config.js";

/** The saved tool lists of one side of a review. */
export interface ListsInForce {
  readonly find?: ListFinder;
  /** Equal where `find` gives the same answers. */
  readonly id: string;
}

/** A pull request's list says which tools there are, and raises classes. It lowers none until it is merged. */
function refreshed(before: SavedTools | undefined, after: SavedTools | undefined): ToolList | undefined {
  if (!before && !after) return undefined;
  const names = unique([...(before?.keys() ?? []), ...(after?.keys() ?? [])]);
  const hints = names.map(
    (name) =>
      [name, stricterHint(before?.get(name)?.hint ?? "none", after?.get(name)?.hint ?? "none")] as const,
  );
  return { tools: after, hints: new Map(hints) };
}

function linkedList({ name, tree }: Mount, path: string): ToolList | undefined {
  const saved = loadToolLists(tree).byPath.get(path);
  if (!saved) return undefined;
  const tools = [...saved].map(
    ([tool, each]) => [tool, { ...each, at: { ...each.at, path: mountedPath(name, path) } }] as const,
  );
  return { tools: new Map(tools), hints: hintsOf(saved) };
}

/** `own` are the side's. A linked repository's lists count for the servers that it defines. */
export function listsInForce(
  { lists: base, trustsLists }: BaseConfig,
  own: SavedLists,
  mounts: Iterable<Mount>,
): ListsInForce {
  const linked = [...mounts].filter(({ tree }) => loadToolLists(tree).id !== "");
  if (base.id === "" && own.id === "" && linked.length === 0) return { id: "" };
  const find = memoize((root: string) =>
    memoize((server: string) => {
      const path = toolListPath(server);
      const definer = linked.find(({ name }) => mountedRoot(name) === root);
      const list = joinLists([
        refreshed(base.byPath.get(path), own.byPath.get(path)),
        definer && linkedList(definer, path),
      ]);
      return list && !trustsLists ? onlyRaising(list) : list;
    }),
  );
  const theirs = linked.map(({ name, tree }) => `${name} ${loadToolLists(tree).id}`).sort();
  return { find: (server, root) => find(root)(server), id: [trustsLists, base.id, own.id, ...theirs].join() };
}
