import { spawnSync } from "node:child_process";
import { InputError } from "../model/errors.js";
import { SystemError } from "../model/system-error.js";

export interface Repository {
  /** A work tree or a bare repository. */
  readonly directory: string;
  /** Git's whole environment. The default is our own. */
  readonly env?: NodeJS.ProcessEnv;
}

export interface GitResult {
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

export const TIMEOUT_MS = 120_000;

export function runGit(repository: Repository, args: readonly string[], input?: string): GitResult {
  const { error, status, stdout, stderr } = spawnSync("git", ["-C", repository.directory, ...args], {
    env: repository.env,
    input,
    maxBuffer: Infinity,
    timeout: TIMEOUT_MS,
  });
  if (error && "code" in error && error.code === "ENOENT") {
    throw new InputError("git is not on PATH. Install git 2.38 or newer.");
  }
  if (error && "code" in error && error.code === "ETIMEDOUT")
    throw new SystemError(`git gave no answer in ${TIMEOUT_MS / 1000} s in ${repository.directory}.`);
  // A git that fails early leaves its input unread, and its own message says more.
  if (error && !status) throw error;
  return { status, stdout, stderr: stderr.toString().trim() };
}

/** The output of a git command that must succeed. */
export function git(repository: Repository, args: readonly string[], input?: string): Buffer {
  const result = runGit(repository, args, input);
  if (result.status !== 0) throw unreadable(repository, result.stderr);
  return result.stdout;
}

export function unreadable({ directory }: Repository, stderr: string): SystemError {
  const remedy = stderr.includes("promisor remote")
    ? " This partial clone lacks files and cannot fetch them. Let it reach its remote, or clone without --filter."
    : "";
  return new SystemError(`Cannot read the repository ${directory}.${remedy} ${gitReason(stderr)}`);
}

/** The line of git's complaint that gives the cause. */
export function gitReason(stderr: string): string {
  return `git says: ${/^(?:error|fatal): (.*)/m.exec(stderr)?.[1] ?? stderr.split("\n", 1).join("")}`;
}
