import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { devNull } from "node:os";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import PQueue from "p-queue";
import { memoize } from "../model/collections.js";
import { textAt } from "../model/values.js";
import type { Repository } from "./git.js";

export interface Remote {
  readonly url: string;
  readonly token: string;
}

/** The remote did not give what was asked. The message is git's own, and holds no token. */
export class FetchError extends Error {
  override name = "FetchError";
}

const TIMEOUT_MS = 300_000;
const RETRY_WAITS_MS = [250, 1000, 3000];
const INHERITED = /^(PATH|SYSTEMROOT|(HTTPS?|NO)_PROXY|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;

/** A mirror as git should see it: without the host's git configuration, and without our credentials. */
export function mirrorRepository(directory: string): Repository {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_DIR: directory,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_TERMINAL_PROMPT: "0",
    GIT_ALLOW_PROTOCOL: "http:https",
  };
  return { directory, env };
}

/** One mirror for each repository id, so that no name from outside becomes a path. */
export function mirrorsIn(cacheDirectory: string): (repositoryId: number) => Mirror {
  return memoize((id: number) => new Mirror(resolve(cacheDirectory, "mirrors", `${id}.git`)));
}

/** A bare copy of the commits that we review. It may be deleted between reviews. */
export class Mirror {
  readonly repository: Repository;
  readonly #writes = new PQueue({ concurrency: 1 });
  #creating: Promise<unknown> | undefined;

  constructor(directory: string) {
    this.repository = mirrorRepository(directory);
  }

  /** The remote's branches that match a pattern, with their commits. */
  async branches(remote: Remote, pattern: string): Promise<Map<string, string>> {
    const listing = await this.#ask(remote, [
      "ls-remote",
      "--heads",
      "--",
      remote.url,
      `refs/heads/${pattern}`,
    ]);
    return new Map(
      [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, commit = "", branch = ""]) => [
        branch,
        commit,
      ]),
    );
  }

  /** The commit that a branch of the remote is at now. */
  async tip(remote: Remote, branch: string): Promise<string> {
    const commit = (await this.branches(remote, branch)).get(branch);
    if (!commit) throw new FetchError(`there is no branch ${branch}`);
    return commit;
  }

  async isAncestor(commit: string, of: string): Promise<boolean> {
    return this.#git(["merge-base", "--is-ancestor", commit, of]).then(
      () => true,
      () => false,
    );
  }

  /** Fetches commits, with their history. Each is kept under its name, which makes the next fetch small. */
  async fetch(remote: Remote, commitsByName: Readonly<Record<string, string>>): Promise<void> {
    const refspecs = Object.entries(commitsByName).map(([name, commit]) => `+${commit}:refs/kept/${name}`);
    const options = [
      "--quiet",
      "--no-tags",
      "--no-auto-gc",
      "--no-write-fetch-head",
      "--no-recurse-submodules",
    ];
    await this.#writes.add(() => this.#ask(remote, ["fetch", ...options, "--", remote.url, ...refspecs]));
  }

  /** Tries again for a few seconds, because a commit can arrive after the webhook that names it. */
  async #ask(remote: Remote, args: readonly string[]): Promise<string> {
    await this.#create();
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#git(args, credentials(remote));
      } catch (error) {
        const wait = RETRY_WAITS_MS[attempt];
        if (textAt(error, "killed") === "true") throw new FetchError(`no answer in ${TIMEOUT_MS / 1000} s`);
        if (wait === undefined) throw new FetchError(textAt(error, "stderr").trim(), { cause: error });
        await sleep(wait);
      }
    }
  }

  async #create(): Promise<void> {
    this.#creating ??= mkdir(this.repository.directory, { recursive: true, mode: 0o700 })
      .then(() => this.#git(["init", "--quiet", "--bare", "--template="]))
      .finally(() => (this.#creating = undefined));
    await this.#creating;
  }

  async #git(args: readonly string[], extraEnv: NodeJS.ProcessEnv = {}): Promise<string> {
    const { directory, env } = this.repository;
    const options = { cwd: directory, env: { ...env, ...extraEnv }, timeout: TIMEOUT_MS };
    return (await promisify(execFile)("git", args, options)).stdout;
  }
}

/** In the environment, because other users can read arguments, and a URL ends up in errors. */
function credentials({ token }: Remote): NodeJS.ProcessEnv {
  return {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
    GIT_CONFIG_KEY_1: "http.followRedirects",
    GIT_CONFIG_VALUE_1: "false",
  };
}
