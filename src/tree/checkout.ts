import { existsSync } from "node:fs";
import { compareText } from "../model/collections.js";
import { blobTree, type Blob } from "./git-tree.js";
import { git, type Repository } from "./git.js";
import { findCommit, gitPath } from "./local-repository.js";
import { fetchBlobs } from "./partial-clone.js";
import type { Tree } from "./tree.js";

export interface IndexEntry extends Blob {
  /** Marked skip-worktree, as a sparse checkout marks what it leaves out. */
  readonly skipped: boolean;
  /** Marked assume-unchanged. */
  readonly assumed: boolean;
}

const INDEX_LISTING = /(\S) (\d+) (\w+) \d\t([^\0]*)\0/g;
const TREE_LISTING = /(\d+) \w+ (\w+)\t([^\0]*)\0/g;

export function indexEntries(repository: Repository): IndexEntry[] {
  // With sparse checkout on, git hides the mark of a file that is on disk.
  const settings = ["-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false"];
  const listing = git(repository, [...settings, "ls-files", "-z", "-v", "--stage"]).toString();
  return [...listing.matchAll(INDEX_LISTING)].map(([, tag = "", mode = "", id = "", path = ""]) => ({
    path,
    id,
    mode,
    skipped: tag.toUpperCase() === "S",
    assumed: tag !== tag.toUpperCase(),
  }));
}

/** The tracked files under a folder that git does not expect on disk. Before the first checkout, that is all. */
function notCheckedOut(repository: Repository): Blob[] {
  if (existsSync(gitPath(repository, "index")))
    return indexEntries(repository).filter(({ skipped }) => skipped);
  if (!findCommit(repository, "HEAD")) return [];
  const listing = git(repository, ["ls-tree", "-rz", "HEAD"]).toString();
  return [...listing.matchAll(TREE_LISTING)].map(([, mode = "", id = "", path = ""]) => ({ path, id, mode }));
}

/** The files on disk in a folder of a work tree, with those wanted that a sparse checkout leaves in git. */
export function completed(
  disk: Tree,
  directory: string,
  wanted: (path: string) => boolean = () => true,
): Tree {
  const repository = { directory };
  const absent = notCheckedOut(repository).filter(({ path }) => !disk.entries.has(path) && wanted(path));
  if (absent.length === 0) return disk;
  fetchBlobs(repository, "HEAD");
  const stored = blobTree(repository, absent);
  return {
    entries: new Map([...disk.entries, ...stored.entries].sort(([a], [b]) => compareText(a, b))),
    read(entries) {
      const fromGit = stored.read(entries.filter(({ path }) => stored.entries.has(path))).values();
      return entries.flatMap((entry) =>
        stored.entries.has(entry.path) ? (fromGit.next().value ?? []) : disk.read([entry]),
      );
    },
  };
}
