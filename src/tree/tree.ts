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

export function readText(tree: Tree, path: string): string | undefined {
  const entry = tree.entries.get(path);
  if (entry?.type !== "file") return undefined;
  return tree.read([entry]).map(decode)[0];
}
