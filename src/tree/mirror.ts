import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { devNull } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { LimitError } from "../model/errors.js";
import type { Repository } from "./git.js";
import { mergeArguments, readMerge, type Merge } from "./merge.js";
import { runInGroup, type Ended } from "./process-group.js";

export interface Remote {
  readonly url: string;
  readonly token: string;
  /** What its host says that it weighs, so that one which is too large need not be fetched. */
  readonly megabytes?: number;
}

/** The remote did not give what was asked. The message is git's own, and holds no token. */
export class FetchError extends Error {
  override name = "FetchError";
}

export interface Patience {
  /** For one run of git. */
  readonly totalSeconds: number;
  /** For a remote that sends nothing. */
  readonly silentSeconds: number;
}

const PATIENCE: Patience = { totalSeconds: 300, silentSeconds: 30 };
const RETRY_WAITS_MS = [250, 1000, 3000];
const PROGRESS = /^(remote: )?(\w+ (objects|deltas):|Total \d).*[\r\n]*/gm;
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

/** A bare copy of the commits that we review. It may be deleted between reviews. */
export class Mirror {
  readonly repository: Repository;
  readonly #writes = new PQueue({ concurrency: 1 });
  /** The commit that was last fetched under each name. */
  readonly #kept = new Map<string, string>();
  #creating: Promise<unknown> | undefined;

  #megabytes: number | undefined;
  readonly #maxMegabytes: number;
  readonly #patience: Patience;
  #renewToken = (refused: string): Promise<string> => Promise.resolve(refused);

  constructor(directory: string, maxMegabytes = Infinity, patience = PATIENCE) {
    this.repository = mirrorRepository(directory);
    this.#maxMegabytes = maxMegabytes;
    this.#patience = patience;
  }

  /** Says where to get another token when the remote refuses one. */
  renewTokensWith(renew: (refused: string) => Promise<string>): void {
    this.#renewToken = renew;
  }

  async megabytes(): Promise<number> {
    this.#megabytes ??= await this.#git(["count-objects", "-v"]).then(
      (counts) =>
        [...counts.matchAll(/^size.*: (\d+)$/gm)].reduce(
          (total, [, kilobytes]) => total + Number(kilobytes) / 1024,
          0,
        ),
      () => 0,
    );
    return this.#megabytes;
  }

  /** The next fetch starts it afresh. */
  async discard(): Promise<void> {
    this.#kept.clear();
    await this.#writes.add(() => this.#remove());
  }

  /** Discards it if it is damaged, or if a killed git has left a lock in it. */
  async repair(): Promise<void> {
    await this.#writes.add(async () => {
      this.#kept.clear();
      const sound = await this.#git(["fsck", "--no-dangling", "--no-progress"])
        .then(() => readdir(this.repository.directory, { recursive: true }))
        .then((names) => !names.some((name) => name.endsWith(".lock")))
        .catch(() => false);
      if (!sound) await this.#remove();
    });
  }

  /** Off the calling thread, since a merge of large trees takes a while. */
  async merge(base: string, head: string): Promise<Merge> {
    const { status, stdout, stderr } = await this.#run(mergeArguments(base, head));
    return readMerge(status ?? NaN, stdout, stderr);
  }

  async treeOf(commit: string): Promise<string> {
    return (await this.#git(["rev-parse", "--verify", "--end-of-options", `${commit}^{tree}`])).trim();
  }

  async #remove(): Promise<void> {
    this.#megabytes = 0;
    this.#kept.clear();
    await rm(this.repository.directory, { recursive: true, force: true, maxRetries: 3 });
  }

  #refuseAbove(megabytes: number): void {
    if (megabytes > this.#maxMegabytes)
      throw new LimitError(`The repository is past the repository size limit of ${this.#maxMegabytes} MB.`);
  }

  /** The remote's branches that match a pattern, with their commits. */
  async branches(remote: Remote, pattern: string): Promise<Map<string, string>> {
    const listing = await this.#ask(
      remote,
      ["ls-remote", "--heads", "--", remote.url, `refs/heads/${pattern}`],
      this.#patience.silentSeconds,
    );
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

  /** The newest commits on the first-parent line of a commit or range, newest first, each with that parent. */
  async firstParents(range: string, most: number): Promise<Map<string, string | undefined>> {
    const options = ["--first-parent", `--max-count=${most}`, "--format=%H %P", "--end-of-options"];
    const log = await this.#git(["log", ...options, range, "--"]);
    return new Map([...log.matchAll(/^(\w+) (\w+)?/gm)].map(([, commit = "", parent]) => [commit, parent]));
  }

  /** Whether those are the commits that were last fetched under those names. */
  holds(commitsByName: Readonly<Record<string, string>>): boolean {
    return (
      this.#exists() &&
      Object.entries(commitsByName).every(([name, commit]) => this.#kept.get(name) === commit)
    );
  }

  /** Fetches commits, with their history. Each is kept under its name, which makes the next fetch small. */
  async fetch(remote: Remote, commitsByName: Readonly<Record<string, string>>): Promise<void> {
    const wanted = Object.entries(commitsByName);
    const refspecs = wanted.map(([name, commit]) => `+${commit}:refs/kept/${name}`);
    const options = [
      "--quiet",
      // So that a remote which takes long to pack is not silent.
      "--progress",
      "--no-tags",
      "--no-auto-gc",
      "--no-write-fetch-head",
      "--no-recurse-submodules",
    ];
    this.#refuseAbove(remote.megabytes ?? 0);
    await this.#writes.add(async () => {
      // An approval or a comment sets off a review of the same commits.
      if (this.holds(commitsByName)) return;
      await this.#ask(
        remote,
        ["fetch", ...options, "--", remote.url, ...refspecs],
        this.#patience.totalSeconds,
      );
      for (const [name, commit] of wanted) this.#kept.set(name, commit);
      this.#megabytes = undefined;
      const size = await this.megabytes();
      // One pull request's huge commit must not stay behind and fail the others.
      if (size > this.#maxMegabytes) await this.#remove();
      this.#refuseAbove(size);
    });
  }

  /** Tries again for a few seconds, because a commit can arrive after the webhook that names it. */
  async #ask(remote: Remote, args: readonly string[], seconds: number): Promise<string> {
    if (!this.#exists()) await this.#create();
    await this.#creating;
    const { silentSeconds } = this.#patience;
    let { token } = remote;
    for (let attempt = 0; ; attempt++) {
      const { status, timedOut, stdout, stderr } = await this.#run(
        args,
        transport(token, silentSeconds),
        seconds,
      );
      if (status === 0) return stdout;
      if (timedOut) throw new FetchError(`no answer in ${seconds} s`);
      if (stderr.includes("Operation too slow")) throw new FetchError(`no answer in ${silentSeconds} s`);
      const wait = RETRY_WAITS_MS[attempt];
      if (wait === undefined) throw new FetchError(stderr.replace(PROGRESS, "").trim());
      // A revoked token can look like a missing repository, so any fault is worth one new token.
      if (token === remote.token) token = await this.#renewToken(token).catch(() => remote.token);
      await sleep(wait);
    }
  }

  #exists(): boolean {
    return existsSync(`${this.repository.directory}/HEAD`);
  }

  async #create(): Promise<void> {
    this.#kept.clear();
    this.#creating ??= mkdir(this.repository.directory, { recursive: true, mode: 0o700 })
      .then(() => this.#git(["init", "--quiet", "--bare", "--template="]))
      .finally(() => (this.#creating = undefined));
    await this.#creating;
  }

  async #git(args: readonly string[]): Promise<string> {
    const { status, stdout, stderr } = await this.#run(args);
    if (status !== 0) throw new Error(`git ${args[0] ?? ""} failed: ${stderr.trim()}`);
    return stdout;
  }

  #run(
    args: readonly string[],
    extraEnv: NodeJS.ProcessEnv = {},
    seconds = this.#patience.totalSeconds,
  ): Promise<Ended> {
    const { directory, env } = this.repository;
    return runInGroup("git", args, {
      cwd: directory,
      env: { ...env, ...extraEnv },
      timeoutMs: seconds * 1000,
    });
  }
}

/** The token is in the environment, because other users can read arguments, and a URL ends up in errors. */
function transport(token: string, silentSeconds: number): NodeJS.ProcessEnv {
  return {
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: String(silentSeconds),
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "http.extraHeader",
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
    GIT_CONFIG_KEY_1: "http.followRedirects",
    GIT_CONFIG_VALUE_1: "false",
  };
}
