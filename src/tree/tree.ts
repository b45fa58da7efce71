import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export interface Entry {
  /** From the root, with forward slashes. */
  readonly path: string;
  /** Equal ids mean equal bytes: the git blob id. */
  readonly id: string;
  readonly size: number;
  readonly type: "file" | "symlink" | "submodule";
}

/** The files of a git commit or a folder. */
export interface Tree {
  readonly entries: ReadonlyMap<string, Entry>;
  /** The bytes of each entry, in order. A symlink's bytes are its target. Ask for many at once. */
  read(entries: readonly Entry[]): Uint8Array[];
}

/** UTF-8, or what a byte-order mark says: the same as kubectl. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** The text of those paths that are files, read at once. */
export function readTexts(tree: Tree, paths: Iterable<string>): Map<string, string> {
  const entries = [...new Set(paths)]
    .map((path) => tree.entries.get(path))
    .filter((entry): entry is Entry => entry?.type === "file");
  return new Map(tree.read(entries).map((bytes, index) => [entries[index]?.path ?? "", decode(bytes)]));
}

export function readText(tree: Tree, path: string): string | undefined {
  return readTexts(tree, [path]).get(path);
}
