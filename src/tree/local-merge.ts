import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../model/errors.js";
import { codeList } from "../model/prose.js";
import { newBlobCache, rememberingBlobs } from "./blob-cache.js";
import { defaultBranch, isUsualDefault, mayLackDefaultBranch, nameTheBase } from "./default-branch.js";
import { gitTree } from "./git-tree.js";
import { git, type Repository } from "./git.js";
import { namesParent } from "./history.js";
import {
  ask,
  findCommit,
  gitPath,
  requireCommits,
  storageOf,
  type LocalRepository,
  type Storage,
} from "./local-repository.js";
import { merge } from "./merge.js";
import { fetchBlobs } from "./partial-clone.js";
import { ReadAhead } from "./read-ahead.js";
import { makeScratch } from "./scratch.js";
import type { Tree } from "./tree.js";
import { commitWorkingTree } from "./working-commit.js";

export interface Refs {
  /** The default is the default branch. */
  readonly base?: string | undefined;
  /** The default is the working tree. */
  readonly head?: string | undefined;
}

export interface MergedTrees {
  readonly base: Tree;
  readonly head: Tree;
  readonly baseName: string;
  /** Starts to read the files of both that will be wanted. */
  readonly readAhead: (isWanted: (path: string) => boolean) => Promise<void>;
}

/**
 * Calls `use` with the base, and with the head merged into it. Git's new objects and index go to a
 * scratch folder, so the trees can be read only during the call.
 */
export async function withMergedTrees<Result>(
  local: LocalRepository,
  refs: Refs,
  use: (trees: MergedTrees) => Promise<Result>,
): Promise<Result> {
  if (refs.head === undefined && local.bare) {
    throw new InputError(`${local.directory} has no working tree. Name what to review with --head.`);
  }
  const baseName = refs.base ?? defaultBranch(local);
  const scratch = makeScratch();
  try {
    const storage = storageOf(local);
    const repository = writingTo(scratch, local, storage);
    const [base = "", named] = requireCommits(repository, [baseName, refs.head ?? []].flat());
    if (named === undefined) copyIndex(local, scratch);
    const head = named ?? commitWorkingTree(repository, scratch);
    if (storage.isShallow) requireHistory(repository, base, head);
    const result = merge(repository, base, head);
    if (!result.merged) {
      const where = codeList(result.conflicts);
      throw new InputError(
        `${refs.head ?? "The working tree"} conflicts with ${baseName} in ${where}. Merge or rebase first.`,
      );
    }
    // Edits on top of `main` are a change to it. On another branch, a stray file would hide its commits.
    const isBaseItself = (): boolean =>
      findCommit(repository, refs.head ?? "HEAD") === base &&
      (!isUsualDefault(baseName) || ask(repository, ["rev-parse", `${base}^{tree}`]) === result.treeId);
    if (refs.base === undefined && isBaseItself() && mayLackDefaultBranch(local, baseName)) {
      throw new InputError(
        `This would compare ${baseName} with itself, in a clone that may lack other branches. ${nameTheBase(local)}`,
      );
    }
    if (storage.isPartial) fetchBlobs(repository, base, result.treeId);
    return await use({ ...openTrees(repository, scratch, base, result.treeId), baseName });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function openTrees(
  repository: Repository,
  scratch: string,
  baseId: string,
  headId: string,
): Omit<MergedTrees, "baseName"> {
  const [blobs, ahead] = [newBlobCache(), new ReadAhead(repository, scratch)];
  const open = (id: string, similar?: Tree): Tree =>
    ahead.serving(rememberingBlobs(gitTree(repository, id, similar), blobs));
  const base = open(baseId);
  const head = open(headId, base);
  const edited = [...head.entries.values()].filter((entry) => base.entries.get(entry.path) !== entry);
  const files = [...base.entries.values()].concat(edited).filter(({ type }) => type === "file");
  return { base, head, readAhead: (isWanted) => ahead.read(files.filter(({ path }) => isWanted(path))) };
}

function writingTo(scratch: string, local: Repository, storage: Storage): Repository {
  const objects = join(scratch, "objects");
  mkdirSync(join(objects, "info"), { recursive: true });
  writeFileSync(join(objects, "info", "alternates"), `${storage.objects}\n`);
  const env = { ...process.env, GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: join(scratch, "index") };
  return { directory: local.directory, env };
}

function copyIndex(local: Repository, scratch: string): void {
  const index = gitPath(local, "index");
  // Git rereads the files that are as new as its index, so a copy with a later time would hide a quick edit.
  if (existsSync(index)) cpSync(index, join(scratch, "index"), { preserveTimestamps: true });
}

/** Merged as if unrelated, the two sides would keep every file that the head deletes. */
function requireHistory(repository: Repository, base: string, head: string): void {
  const parting = ask(repository, ["merge-base", base, head]);
  if (parting === base || parting === head) return;
  // Where either side is cut off before they meet, a later common commit may be out of sight.
  const edges = git(repository, ["rev-list", "--max-parents=0", `${base}...${head}`, "--"]).toString();
  if (parting && !edges.match(/\w+/g)?.some((id) => namesParent(repository, id))) return;
  throw new InputError(
    "This shallow clone does not reach back to where base and head parted. Run `git fetch --unshallow`.",
  );
}
