import { normalize } from "node:path/posix";

// Paths are from the tree's root, which is "".

/** Flux's convention. */
export function clusterFolderOf(folder: string): string | undefined {
  return /(?:^|\/)clusters\/([^/]+)/.exec(folder)?.[1];
}

/** Undefined when it leaves the tree. */
export function resolvePath(folder: string, relative: string): string | undefined {
  const path = normalize(`${folder || "."}/${relative}`).replace(/^\.\/|\/$/g, "");
  if (path === ".." || path.startsWith("../")) return undefined;
  return path === "." ? "" : path;
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  return path === "" ? [] : [folderOf(path), ...foldersAbove(folderOf(path))];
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
