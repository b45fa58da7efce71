import { git, type Repository } from "./git.js";
import { requireDistinct, type Entry, type Tree } from "./tree.js";

const TYPE_BY_MODE: Readonly<Record<string, Entry["type"]>> = { "120000": "symlink", "160000": "submodule" };
const FOLDER_MODE = "040000";
const LISTING = /(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g;

/** Reads git's objects directly: a checkout or an archive would let `.gitattributes` hide or rewrite files. */
export function gitTree(repository: Repository, treeId: string): Tree {
  const listing = git(repository, ["ls-tree", "-rtzl", "--full-tree", "--end-of-options", treeId]);
  const entries = new Map<string, Entry>();
  const paths: string[] = [];
  for (const [, mode = "", id = "", size, path = ""] of listing.toString().matchAll(LISTING)) {
    paths.push(path);
    if (mode === FOLDER_MODE) continue;
    entries.set(path, { path, id, size: Number(size) || 0, type: TYPE_BY_MODE[mode] ?? "file" });
  }
  requireDistinct(paths);
  return { entries, read: (wanted) => readBlobs(repository, wanted) };
}

function readBlobs(repository: Repository, entries: readonly Entry[]): Uint8Array[] {
  if (entries.length === 0) return [];
  const output = git(
    repository,
    ["cat-file", "--batch", "--buffer"],
    entries.map(({ id }) => `${id}\n`).join(""),
  );
  let offset = 0;
  return entries.map(({ path, size }) => {
    const start = output.indexOf("\n", offset) + 1;
    if (!output.toString("latin1", offset, start).endsWith(` blob ${size}\n`)) {
      throw new Error(`git has no content for ${path}`);
    }
    offset = start + size + 1;
    return output.subarray(start, start + size);
  });
}
