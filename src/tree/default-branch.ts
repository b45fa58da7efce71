import { InputError } from "../model/errors.js";
import {
  ask,
  fetchCommand,
  findCommit,
  isShallow,
  remoteOf,
  type LocalRepository,
} from "./local-repository.js";

const USUAL_DEFAULTS = ["main", "master"];

/** The remote's, where there is one, since that is what a pull request is merged into. */
export function defaultBranch(repository: LocalRepository): string {
  const remote = remoteOf(repository);
  const prefix = `${remote ?? "origin"}/`;
  const pointer = repository.bare ? "HEAD" : `refs/remotes/${prefix}HEAD`;
  const found = [
    ask(repository, ["symbolic-ref", "--short", pointer]),
    ...USUAL_DEFAULTS.map((name) => prefix + name),
    ...USUAL_DEFAULTS,
    ask(repository, ["config", "init.defaultBranch"]),
    // In a checkout of a remote, the only branch is most often the change itself.
    remote === undefined || repository.bare ? onlyBranch(repository) : undefined,
  ].find((name) => name && findCommit(repository, name));
  if (found) return found;
  throw new InputError(
    `Cannot tell the default branch of ${repository.directory}. ${nameTheBase(repository)}`,
  );
}

function onlyBranch(repository: LocalRepository): string | undefined {
  const branches = ask(repository, ["for-each-ref", "--count=2", "--format=%(refname:short)", "refs/heads"]);
  return branches?.includes("\n") ? undefined : branches;
}

/** A clone of one branch or commit takes whatever it holds for the default branch. */
export function mayLackDefaultBranch(repository: LocalRepository, guess: string): boolean {
  if (isShallow(repository)) return true;
  const remote = remoteOf(repository);
  if (remote === undefined) return false;
  const fetched = ask(repository, ["config", "--get-all", `remote.${remote}.fetch`]) ?? "";
  return !fetched.includes("*") || !guess.startsWith(`${remote}/`);
}

export function isUsualDefault(branch: string): boolean {
  return USUAL_DEFAULTS.includes(branch.replace(/^[^/]*\//, ""));
}

export function nameTheBase(repository: LocalRepository): string {
  const remote = remoteOf(repository);
  if (remote === undefined) return "Name the branch that the change goes into with --base.";
  const command = fetchCommand(repository, remote, "BRANCH");
  return `Fetch the branch that the change goes into with \`${command}\`, and pass --base ${remote}/BRANCH.`;
}
