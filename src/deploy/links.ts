import { decode, type Entry, type Tree } from "../tree/tree.js";
import { folderOf, resolvePath } from "./paths.js";

const MOST_HOPS = 8;

export interface Links {
  /** A link to a file of the tree has become that file. Other links are as they were. */
  readonly tree: Tree;
  /** The path that a link leads to, if it stays in the tree. */
  readonly targets: ReadonlyMap<string, string>;
}

export function resolveLinks(tree: Tree): Links {
  const links = [...tree.entries.values()].filter(({ type }) => type === "symlink");
  if (links.length === 0) return { tree, targets: new Map() };
  const written = tree.read(links).map(decode);
  const hops = new Map(
    links.map(({ path }, index) => [
      path,
      written[index]?.startsWith("/") ? undefined : resolvePath(folderOf(path), written[index] ?? ""),
    ]),
  );
  const targets = new Map<string, string>();
  const entries = new Map(tree.entries);
  const originals = new Map<string, Entry>();
  for (const { path } of links) {
    let target = hops.get(path);
    for (let hop = 0; target !== undefined && hops.has(target); hop += 1)
      target = hop < MOST_HOPS ? hops.get(target) : undefined;
    if (target === undefined) continue;
    targets.set(path, target);
    const file = tree.entries.get(target);
    if (file?.type !== "file") continue;
    originals.set(path, file);
    entries.set(path, { ...file, path });
  }
  return {
    targets,
    tree: { entries, read: (wanted) => tree.read(wanted.map((entry) => originals.get(entry.path) ?? entry)) },
  };
}
