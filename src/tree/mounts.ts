import { groupBy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { code } from "../model/prose.js";
import type { Entry, Tree } from "./tree.js";

// The files of another repository stand in a tree under `@@OWNER+NAME/`, so that a path still names one file.

const MARK = "@@";
const MOUNTED = /^@@([\w.+-]+)(?:\/|$)/;
const ROOT = /^@@[\w.-]+\+[\w.-]+(?=\/|$)/;
/** The trees whose marked paths are known to be mounts. */
const joined = new WeakSet<Tree>();

export interface Mount {
  /** `OWNER/NAME` */
  readonly name: string;
  readonly tree: Tree;
}

export function mountedPath(repository: string, path: string): string {
  return `${MARK}${repository.replace("/", "+")}/${path}`;
}

/** The folder that stands for the repository which holds a path: "" for the tree's own. */
export function rootOf(path: string): string {
  return path.startsWith(MARK) ? (ROOT.exec(path)?.[0] ?? "") : "";
}

export function mountedRoot(repository: string): string {
  return mountedPath(repository, "").slice(0, -1);
}

/** `repository` is undefined for a path of the tree itself. */
export function unmount(path: string): { readonly repository?: string; readonly path: string } {
  const [prefix, name] = MOUNTED.exec(path) ?? [];
  return prefix && name ? { repository: name.replace("+", "/"), path: path.slice(prefix.length) } : { path };
}

/** Spells the mounted paths in a sentence as `OWNER/NAME:PATH`. */
export function withRepositoryNames(text: string): string {
  return text
    .replace(/@@([\w.+-]+)\//g, (_prefix, name: string) => `${name.replace("+", "/")}:`)
    .replace(/@@([\w.-]+)\+(?=[\w.-])/g, "$1/");
}

export function withMounts(tree: Tree, mounts: readonly Mount[]): Tree {
  if (mounts.length === 0) return tree;
  const entries = new Map(tree.entries);
  for (const path of joined.has(tree) ? [] : entries.keys())
    if (MOUNTED.test(path))
      throw new InputError(
        `Rename ${code(path)}: a name that starts with ${MARK} stands for another repository.`,
      );
  const sources = new Map<string, { readonly tree: Tree; readonly entry: Entry }>();
  for (const mount of mounts) {
    for (const entry of mount.tree.entries.values()) {
      const path = mountedPath(mount.name, entry.path);
      entries.set(path, { ...entry, path });
      sources.set(path, { tree: mount.tree, entry });
    }
  }
  function read(wanted: readonly Entry[]): Uint8Array[] {
    const contents = new Array<Uint8Array>(wanted.length);
    const located = wanted.map((entry, index) => ({
      index,
      ...(sources.get(entry.path) ?? { tree, entry }),
    }));
    for (const [source, own] of groupBy(located, (each) => each.tree)) {
      const bytes = source.read(own.map(({ entry }) => entry));
      own.forEach(({ index }, at) => (contents[index] = bytes[at] ?? new Uint8Array()));
    }
    return contents;
  }
  const all = { entries, read };
  joined.add(all);
  return all;
}
