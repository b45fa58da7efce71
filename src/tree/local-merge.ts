import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../model/errors.js";
import { codeList } from "../model/prose.js";
import { newBlobCache, rememberingBlobs } from "./blob-cache.js";
import { gitTree } from "./git-tree.js";
import { git, runGit, type Repository } from "./git.js";
import { ask, findCommit, gitReason, requireCommit, type LocalRepository } from "./local-repository.js";
import { merge } from "./merge.js";
import type { Tree } from "./tree.js";

export interface Refs {
  readonly base: string;
  /** The default is the working tree. */
  readonly head?: string | undefined;
}

const IDENTITY = ["-c", "user.name=kagent-review", "-c", "user.email=kagent-review@localhost"];

/**
 * Calls `use` with the base, and with the head merged into it. Git's new objects and index go to a
 * scratch folder, so the trees can be read only during the call.
 */
export function withMergedTrees<Result>(
  local: LocalRepository,
  refs: Refs,
  use: (trees: { base: Tree; head: Tree }) => Result,
): Result {
  if (refs.head === undefined && local.bare) {
    throw new InputError(`${local.directory} has no working tree. Name what to review with --head.`);
  }
  const scratch = mkdtempSync(join(tmpdir(), "kagent-review-"));
  try {
    const repository = writingTo(scratch, local);
    const base = requireCommit(repository, refs.base);
    const head =
      refs.head === undefined ? commitWorkingTree(repository, scratch) : requireCommit(repository, refs.head);
    requireHistory(repository, base, head);
    const result = merge(repository, base, head);
    if (!result.merged) {
      const where = codeList(result.conflicts);
      throw new InputError(
        `${refs.head ?? "The working tree"} conflicts with ${refs.base} in ${where}. Merge or rebase first.`,
      );
    }
    const blobs = newBlobCache();
    const open = (id: string): Tree => rememberingBlobs(gitTree(repository, id), blobs);
    return use({ base: open(base), head: open(result.treeId) });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function writingTo(scratch: string, local: Repository): Repository {
  const objects = join(scratch, "objects");
  mkdirSync(join(objects, "info"), { recursive: true });
  writeFileSync(join(objects, "info", "alternates"), `${gitPath(local, "objects")}\n`);
  const index = gitPath(local, "index");
  // Git rereads the files that are as new as its index, so a copy with a later time would hide a quick edit.
  if (existsSync(index)) cpSync(index, join(scratch, "index"), { preserveTimestamps: true });
  const env = { ...process.env, GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: join(scratch, "index") };
  return { directory: local.directory, env };
}

function gitPath(repository: Repository, name: string): string {
  return resolve(
    repository.directory,
    git(repository, ["rev-parse", "--git-path", name]).toString().trimEnd(),
  );
}

function commitWorkingTree(repository: Repository, scratch: string): string {
  // Each of these would otherwise write under .git, or run a hook.
  const settings = [
    "core.splitIndex=false",
    "core.fsmonitor=false",
    `core.hooksPath=${scratch}`,
    `lfs.storage=${scratch}`,
  ];
  const run = (...args: string[]): string => {
    const { status, stdout, stderr } = runGit(repository, [
      ...settings.flatMap((setting) => ["-c", setting]),
      ...args,
    ]);
    if (status !== 0) throw new InputError(`Cannot read the working tree. ${gitReason(stderr)}`);
    return stdout.toString().trim();
  };
  run("add", "--all");
  const parents = ["HEAD", "MERGE_HEAD"].flatMap((ref) => findCommit(repository, ref) ?? []);
  return run(
    ...IDENTITY,
    "commit-tree",
    "-m",
    "Working tree",
    ...parents.flatMap((id) => ["-p", id]),
    run("write-tree"),
  );
}

/** Merged as if unrelated, the two sides would keep every file that the head deletes. */
function requireHistory(repository: Repository, base: string, head: string): void {
  if (ask(repository, ["merge-base", base, head])) return;
  if (ask(repository, ["rev-parse", "--is-shallow-repository"]) !== "true") return;
  throw new InputError(
    "This shallow clone lacks the commit where base and head parted. Run `git fetch --unshallow`.",
  );
}
