import { normalize } from "node:path/posix";
import { rootOf } from "../tree/mounts.js";

// Paths are from the tree's root, which is "". A linked repository has a root of its own, with nothing above it.

/** The path in its own repository. */
export function pathInside(path: string): string {
  const root = rootOf(path);
  return root ? path.slice(root.length + 1) : path;
}

/** Flux's convention. */
export function clusterFolderOf(folder: string): string | undefined {
  return /(?:^|\/)clusters\/([^/]+)/.exec(folder)?.[1];
}

/** Undefined when it leaves the repository. */
export function resolvePath(folder: string, relative: string): string | undefined {
  const path = normalize(`${pathInside(folder) || "."}/${relative}`).replace(/^\.\/|\/$/g, "");
  if (path === ".." || path.startsWith("../")) return undefined;
  const root = rootOf(folder);
  if (path === "." || path === "") return root;
  return root || !rootOf(path) ? childPath(root, path) : undefined;
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" ? rootOf(path) === "" : path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  return path === rootOf(path) ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
}

/** How many leading segments two paths share. */
export function closeness(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const differs = first.findIndex((segment, index) => segment !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** Finds the first of the items that lie nearest to a path. */
export function nearestFinder<Item>(
  items: readonly Item[],
  pathOf: (item: Item) => string,
): (path: string) => Item | undefined {
  const byFolder = new Map(
    items.toReversed().flatMap((item) => foldersAbove(pathOf(item)).map((folder) => [folder, item] as const)),
  );
  return (path) =>
    foldersAbove(path)
      .map((folder) => byFolder.get(folder))
      .find((item) => item !== undefined);
}
