import { spawnSync } from "node:child_process";
import { InputError } from "../model/errors.js";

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

const TIMEOUT_MS = 120_000;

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
  if (error) throw error;
  return { status, stdout, stderr: stderr.toString().trim() };
}

/** The output of a git command that must succeed. */
export function git(repository: Repository, args: readonly string[], input?: string): Buffer {
  const result = runGit(repository, args, input);
  if (result.status !== 0) throw new Error(`git ${args[0] ?? ""} failed: ${result.stderr}`);
  return result.stdout;
}
