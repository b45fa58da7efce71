import { InputError } from "../model/errors.js";
import { requireFolder } from "./folder-tree.js";
import { gitTree } from "./git-tree.js";
import { runGit, type Repository } from "./git.js";
import type { Tree } from "./tree.js";

/** A user's own repository, opened at its top. */
export interface LocalRepository extends Repository {
  readonly bare: boolean;
}

const USUAL_DEFAULTS = ["origin/main", "origin/master", "main", "master"];

export function openRepository(directory: string): LocalRepository {
  requireFolder(directory);
  const { status, stdout, stderr } = runGit({ directory }, ["rev-parse", "--is-inside-work-tree"]);
  if (status !== 0)
    throw new InputError(`Cannot open ${directory} as a git repository. ${gitReason(stderr)}`);
  const bare = stdout.toString().trim() !== "true";
  return { bare, directory: ask({ directory }, ["rev-parse", "--show-toplevel"]) ?? directory };
}

/** What git answers, or nothing when it fails. */
export function ask(repository: Repository, args: readonly string[]): string | undefined {
  const { status, stdout } = runGit(repository, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

/** The line of git's complaint that gives the cause. */
export function gitReason(stderr: string): string {
  return `git says: ${/^(?:error|fatal): (.*)/m.exec(stderr)?.[1] ?? stderr.split("\n", 1).join("")}`;
}

export function findCommit(repository: Repository, ref: string): string | undefined {
  return ask(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

export function requireCommit(repository: Repository, ref: string): string {
  const commit = findCommit(repository, ref);
  if (!commit) throw new InputError(`"${ref}" is not a branch, tag or commit of ${repository.directory}.`);
  return commit;
}

/** The files at a ref that a user names. */
export function treeAt(repository: Repository, ref: string): Tree {
  const { status, stderr } = runGit(repository, ["ls-tree", "-d", "--end-of-options", ref]);
  if (status !== 0)
    throw new InputError(`Cannot read "${ref}" in ${repository.directory}. ${gitReason(stderr)}`);
  return gitTree(repository, ref);
}

/** The remote's, where there is one, since that is what a pull request is merged into. */
export function defaultBranch(repository: LocalRepository): string {
  const declared = ask(repository, [
    "symbolic-ref",
    "--short",
    repository.bare ? "HEAD" : "refs/remotes/origin/HEAD",
  ]);
  const configured = ask(repository, ["config", "init.defaultBranch"]);
  const branches = ask(repository, ["for-each-ref", "--count=2", "--format=%(refname:short)", "refs/heads"]);
  const onlyBranch = branches?.includes("\n") ? undefined : branches;
  const found = [declared, ...USUAL_DEFAULTS, configured, onlyBranch].find(
    (name) => name && findCommit(repository, name),
  );
  if (!found)
    throw new InputError(`Cannot tell the default branch of ${repository.directory}. Name it with --base.`);
  return found;
}
