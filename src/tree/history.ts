import { InputError } from "../model/errors.js";
import { defaultBranch } from "./default-branch.js";
import { git, type Repository } from "./git.js";
import { findCommit, requireCommit, type LocalRepository } from "./local-repository.js";

export interface PastCommit {
  readonly id: string;
  /** The first one. A root commit has none. */
  readonly parent?: string;
  /** It has a parent, which this shallow clone lacks. */
  readonly cutOff: boolean;
  readonly date: Date;
  readonly author: string;
}

const RECORD = /(\w+)\n(\w*)[^\n]*\n(\d*)\n([^\0]*)\0/g;

/** The newest commits on the first-parent line of HEAD, oldest first. */
export function firstParentHistory(repository: LocalRepository, most: number): PastCommit[] {
  const log = git(repository, [
    ...["log", "--first-parent", "--reverse", `--max-count=${most}`, "-z"],
    ...["--no-show-signature", "--encoding=UTF-8", "--format=%H%n%P%n%ct%n%aN", tipOf(repository), "--"],
  ]);
  return [...log.toString().matchAll(RECORD)].map(([, id = "", parent, seconds, author = ""]) => ({
    id,
    parent: parent === "" ? undefined : parent,
    cutOff: parent === "" && namesParent(repository, id),
    date: new Date(Number(seconds) * 1000),
    author,
  }));
}

export function tipOf(repository: LocalRepository): string {
  const head = findCommit(repository, "HEAD");
  if (head) return head;
  if (git(repository, ["for-each-ref", "--count=1"]).length === 0)
    throw new InputError(`${repository.directory} has no commits.`);
  // A bare repository's HEAD may name a branch that was never pushed.
  return requireCommit(repository, defaultBranch(repository));
}

/** `git log` shows the edge of a shallow clone as a root. The commit object tells them apart. */
export function namesParent(repository: Repository, id: string): boolean {
  return /^tree \w+\nparent /.test(git(repository, ["cat-file", "commit", id]).toString());
}
