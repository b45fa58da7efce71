import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { repeats } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { code } from "../model/prose.js";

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

/** Names are bytes. Two that are not UTF-8 can read as the same text, and then one would hide the other. */
export function requireDistinct(paths: readonly string[]): void {
  const [twins] = repeats(paths, (path) => path);
  if (!twins) return;
  throw new InputError(`Two paths both read as ${code(twins[0])}. Give them different names in UTF-8.`);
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
