import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../model/errors.js";
import { requireFolder } from "./folder-tree.js";
import { gitTree } from "./git-tree.js";
import { git, gitReason, runGit, type Repository } from "./git.js";
import type { Tree } from "./tree.js";

/** A user's own repository, opened at its top. */
export interface LocalRepository extends Repository {
  readonly bare: boolean;
}

export function openRepository(directory: string): LocalRepository {
  requireFolder(directory);
  const top = ask({ directory }, ["rev-parse", "--show-toplevel"]);
  if (top) return { bare: false, directory: top };
  const { status, stderr } = runGit({ directory }, ["rev-parse", "--git-dir"]);
  if (status !== 0)
    throw new InputError(`Cannot open ${directory} as a git repository. ${gitReason(stderr)}`);
  return { bare: true, directory };
}

/** What git answers, or nothing when it fails. */
export function ask(repository: Repository, args: readonly string[]): string | undefined {
  const { status, stdout } = runGit(repository, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

export function gitPath(repository: Repository, name: string): string {
  return resolve(
    repository.directory,
    git(repository, ["rev-parse", "--git-path", name]).toString().trimEnd(),
  );
}

export function isShallow(repository: Repository): boolean {
  return storageOf(repository).isShallow;
}

export interface Storage {
  /** The folder of git's objects. */
  readonly objects: string;
  readonly isShallow: boolean;
  readonly isPartial: boolean;
}

/** In one run of git, since each costs a hundredth of a small review. */
export function storageOf(repository: Repository): Storage {
  const answer = git(repository, ["rev-parse", "--is-shallow-repository", "--git-path", "objects"]);
  const [shallow, ...path] = answer.toString().trimEnd().split("\n");
  const objects = resolve(repository.directory, path.join("\n"));
  const packs = join(objects, "pack");
  const isPartial = existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
  return { objects, isShallow: shallow === "true", isPartial };
}

/** `origin`, or else the first. */
export function remoteOf(repository: Repository): string | undefined {
  const remotes = (ask(repository, ["remote"]) ?? "").split("\n").filter(Boolean);
  return remotes.includes("origin") ? "origin" : remotes[0];
}

/** Spells out where the branch goes, since a single-branch clone keeps no other of its own accord. */
export function fetchCommand(repository: Repository, remote: string, branch: string): string {
  const depth = isShallow(repository) ? " --unshallow" : "";
  return `git fetch${depth} ${remote} ${branch}:refs/remotes/${remote}/${branch}`;
}

export function findCommit(repository: Repository, ref: string): string | undefined {
  return ask(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

export function requireCommit(repository: Repository, ref: string): string {
  const commit = findCommit(repository, ref);
  if (commit) return commit;
  throw new InputError(
    `"${ref}" is not a branch, tag or commit of ${repository.directory}.${howToGet(repository, ref)}`,
  );
}

/** In one run of git, unless one of them is no commit. */
export function requireCommits(repository: Repository, refs: readonly string[]): string[] {
  const input = refs.map((ref) => `${ref}^{commit}\n`).join("");
  const { stdout } = runGit(repository, ["cat-file", "--batch-check=%(objectname)"], input);
  const ids = stdout.toString().trimEnd().split("\n");
  const isWhole = ids.length === refs.length && ids.every((id) => /^[0-9a-f]+$/.test(id));
  return isWhole ? ids : refs.map((ref) => requireCommit(repository, ref));
}

function howToGet(repository: Repository, ref: string): string {
  const remote = remoteOf(repository);
  if (remote === undefined) return "";
  if (findCommit(repository, `${remote}/${ref}`)) return ` Did you mean ${remote}/${ref}?`;
  if (/^[0-9a-f]{40,64}$/.test(ref)) return ` Run \`git fetch ${remote} ${ref}\`.`;
  // Only a plain name goes into a command that someone may paste.
  if (!/^\w[\w./-]*$/.test(ref))
    return isShallow(repository) ? " This clone is shallow: run `git fetch --unshallow`." : "";
  const branch = ref.startsWith(`${remote}/`) ? ref.slice(remote.length + 1) : ref;
  const command = fetchCommand(repository, remote, branch);
  return ` If it is a branch of ${remote}, run \`${command}\` and name it ${remote}/${branch}.`;
}

/** The files at a ref that a user names. */
export function treeAt(repository: Repository, ref: string): Tree {
  const { status, stderr } = runGit(repository, ["ls-tree", "-d", "--end-of-options", ref]);
  if (status !== 0)
    throw new InputError(`Cannot read "${ref}" in ${repository.directory}. ${gitReason(stderr)}`);
  return gitTree(repository, ref);
}

/** `OWNER/NAME`, from the URL of the remote. A remote that is a folder gives none. */
export function nameOfRepository(repository: Repository): string | undefined {
  const remote = remoteOf(repository);
  const url = remote && ask(repository, ["config", "--get", `remote.${remote}.url`]);
  return /^(?!file:)[^/]{2,}:(?:.*\/)?([\w.-]+\/[\w.-]+?)(?:\.git)?\/*$/.exec(url ?? "")?.[1];
}
