import { listPushes, type Push } from "../../github/activity.js";
import type { RepositoryApi } from "../../github/client.js";
import type { InstalledRepository } from "../../github/installations.js";
import { listMergeGroups } from "../../github/merge-queue.js";
import { listOpenPullRequests } from "../../github/pulls.js";
import { mergeGroupCheck, pullCheck, pushCheck, type ExpectedCheck } from "./expected-checks.js";

export interface WatchedCheck {
  readonly expected: ExpectedCheck;
  settledUntil: number;
  /** The pass in which it came into doubt, or the one after its last turn. */
  since: number;
  queuedIn: number;
}

/** Older pushes are not worth the calls. */
const PUSH_WINDOW_MS = 3 * 24 * 3_600_000;
/** A push may take a moment to show in the branch's activity. */
const ACTIVITY_LAG_MS = 30_000;

/** What the sweep remembers of a repository. Losing it costs calls and nothing else. */
export class WatchedRepository {
  listed: InstalledRepository;
  activeAt: number;
  visitedIn = 0;
  checks = new Map<string, WatchedCheck>();
  #pushes: { readonly stamp?: string; readonly latest: readonly Push[] } = { latest: [] };

  constructor(listed: InstalledRepository) {
    this.listed = listed;
    this.activeAt = listed.pushedAt;
  }

  noteActivity(at: number): void {
    this.activeAt = Math.max(this.activeAt, at);
  }

  /** Neither a pull request from a fork nor a new default branch is a push. */
  relist(listed: InstalledRepository): void {
    const { openIssues, repository } = this.listed;
    const changed =
      listed.openIssues > openIssues || listed.repository.defaultBranch !== repository.defaultBranch;
    this.noteActivity(changed ? listed.listedAt : listed.pushedAt);
    this.listed = listed;
  }

  /** Reads which checks it should have. One that is settled stays so only while its state is the same. */
  async visit(api: RepositoryApi, pass: number, now: number, spend: (calls: number) => void): Promise<void> {
    const expected = await this.#pullChecks(api, now, spend);
    try {
      await this.#readPushes(api, spend);
    } finally {
      expected.push(...this.#pushChecks(now));
      this.checks = new Map(expected.map((each) => [each.key, this.#watch(each, pass, now)]));
    }
  }

  #watch(expected: ExpectedCheck, pass: number, now: number): WatchedCheck {
    const known = this.checks.get(expected.key);
    if (!known) return { expected, settledUntil: 0, since: pass, queuedIn: -Infinity };
    return {
      expected,
      settledUntil: known.expected.state === expected.state ? known.settledUntil : 0,
      since: known.settledUntil > now ? pass : known.since,
      queuedIn: known.queuedIn,
    };
  }

  async #pullChecks(
    api: RepositoryApi,
    now: number,
    spend: (calls: number) => void,
  ): Promise<ExpectedCheck[]> {
    const { openIssues, repository, listedAt } = this.listed;
    if (openIssues === 0 && this.activeAt <= listedAt) return [];
    spend(1);
    const pulls = (await listOpenPullRequests(api)).map((pull) => pullCheck(pull, now));
    // A pull request is open while it is queued.
    if (pulls.length === 0) return [];
    for (const { activeAt } of pulls) this.noteActivity(activeAt);
    spend(1 + Math.floor(pulls.length / 100));
    const groups = await listMergeGroups(api);
    return [...groups.map((group) => mergeGroupCheck({ ...group, repository }, listedAt)), ...pulls];
  }

  async #readPushes(api: RepositoryApi, spend: (calls: number) => void): Promise<void> {
    const { repository, pushedAt, listedAt } = this.listed;
    const stamp = `${repository.defaultBranch} ${pushedAt}`;
    if (stamp === this.#pushes.stamp || listedAt - pushedAt > PUSH_WINDOW_MS) return;
    spend(1);
    const latest = await listPushes(api, repository.defaultBranch);
    this.#pushes = { latest, stamp: listedAt - pushedAt > ACTIVITY_LAG_MS ? stamp : undefined };
  }

  #pushChecks(now: number): ExpectedCheck[] {
    const { repository, listedAt } = this.listed;
    return this.#pushes.latest
      .filter(({ at }) => listedAt - at <= PUSH_WINDOW_MS)
      .map((push) => pushCheck(repository, push, now));
  }
}
