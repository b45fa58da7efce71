import { code } from "../model/prose.js";
import { SystemError } from "../model/system-error.js";
import { git, type Repository } from "./git.js";
import { requireDistinct, type Entry, type Tree } from "./tree.js";

/** A file as git lists it. */
export interface Blob {
  readonly path: string;
  readonly id: string;
  readonly mode: string;
}

export const CAT_BLOBS = ["cat-file", "--batch", "--buffer"];
const TYPE_BY_MODE: Readonly<Record<string, Entry["type"]>> = { "120000": "symlink", "160000": "submodule" };
const FOLDER_MODE = "040000";
const LISTING = /(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g;

/**
 * Reads git's objects directly: a checkout or an archive would let `.gitattributes` hide or rewrite files.
 * Files that `similar` has too get its very entries, which are quicker to look up and compare.
 */
export function gitTree(repository: Repository, treeId: string, similar?: Tree): Tree {
  const listing = git(repository, ["ls-tree", "-rtzl", "--full-tree", "--end-of-options", treeId]);
  const entries = new Map<string, Entry>();
  const paths: string[] = [];
  for (const { 1: mode = "", 2: id = "", 3: size = "", 4: path = "" } of listing
    .toString()
    .matchAll(LISTING)) {
    paths.push(path);
    if (mode === FOLDER_MODE) continue;
    const [own, known] = [entryOf({ path, id, mode }, size), similar?.entries.get(path)];
    const entry = known?.id === id && known.type === own.type ? known : own;
    entries.set(entry.path, entry);
  }
  requireDistinct(paths);
  return { entries, read: (wanted) => readBlobs(repository, wanted) };
}

/** A tree of files that are in no commit, such as some of the index. Submodules are left out. */
export function blobTree(repository: Repository, listed: readonly Blob[]): Tree {
  const blobs = listed.filter(({ mode }) => TYPE_BY_MODE[mode] !== "submodule");
  requireDistinct(blobs.map(({ path }) => path));
  const sizes = git(repository, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], idLines(blobs))
    .toString()
    .split("\n");
  return {
    entries: new Map(blobs.map((blob, index) => [blob.path, entryOf(blob, sizes[index] ?? "")])),
    read: (wanted) => readBlobs(repository, wanted),
  };
}

function entryOf({ path, id, mode }: Blob, size: string): Entry {
  const type = TYPE_BY_MODE[mode] ?? "file";
  if (type === "submodule") return { path, id, size: 0, type };
  if (!/^\d+$/.test(size)) throw noContent(path);
  return { path, id, size: Number(size), type };
}

function noContent(path: string): SystemError {
  return new SystemError(
    `git has no content for ${code(path)}. Run \`git fetch --refetch\`, or clone again.`,
  );
}

export function idLines(blobs: readonly Pick<Blob, "id">[]): string {
  return blobs.map(({ id }) => `${id}\n`).join("");
}

function readBlobs(repository: Repository, entries: readonly Entry[]): Uint8Array[] {
  return entries.length === 0 ? [] : splitBlobs(git(repository, CAT_BLOBS, idLines(entries)), entries);
}

/** The bytes of each entry, from what `CAT_BLOBS` printed for them. */
export function splitBlobs(output: Buffer, entries: readonly Entry[]): Uint8Array[] {
  let offset = 0;
  return entries.map(({ path, size }) => {
    const start = output.indexOf("\n", offset) + 1;
    if (!output.toString("latin1", offset, start).endsWith(` blob ${size}\n`)) {
      throw noContent(path);
    }
    offset = start + size + 1;
    return output.subarray(start, start + size);
  });
}
