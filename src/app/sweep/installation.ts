import { policyNameFor } from "../../gate/organisation/policy-names.js";
import type { Client, RepositoryApi } from "../../github/client.js";
import { listRepositories } from "../../github/installations.js";
import { standingRun } from "../../github/receipts.js";
import type { JobSource } from "../jobs.js";
import type { Queue } from "../queue.js";
import { WatchedRepository, type WatchedCheck } from "./repository.js";
import { inTurns } from "./turns.js";

export interface SweepOptions {
  /** The App's own client, or an installation's. */
  readonly clientOf: (installationId?: number) => Promise<Client>;
  readonly appId: number;
  readonly queue: Pick<Queue, "add">;
  /** API calls for each installation in one pass, counting those of the reviews that it queues. */
  readonly budget: number;
  readonly policyNames?: readonly string[];
  readonly onError: (error: unknown) => void;
  /** Ends a pass early. */
  readonly signal?: AbortSignal;
  readonly now?: () => number;
}

const CALLS_PER_REVIEW = 14;
/** Listing and visiting take this much of the budget each, before reviews have their turn. */
const SHARE = 1 / 4;
/** Our own comment makes a pull request look active. That must not win it the next passes too. */
const RESTING_PASSES = 2;
/** So many failures in a row mean that GitHub is down, or the installation's rate limit used up. */
const MOST_FAILURES = 5;

/** Sweeps one installation, which has a budget of its own as it has a rate limit of its own. */
export class InstallationSweep {
  readonly #id: number;
  readonly #options: SweepOptions;
  readonly #now: () => number;
  readonly #repositories = new Map<number, WatchedRepository>();
  /** A listing that does not fit one pass goes on in the next. */
  #listing = { page: 1, ids: new Set<number>() };
  #pass = 0;
  #left = 0;
  #failures = 0;

  constructor(id: number, options: SweepOptions) {
    this.#id = id;
    this.#options = options;
    this.#now = options.now ?? Date.now;
  }

  /** Whether the last pass left something out, so that the order matters. */
  get isBehind(): boolean {
    return this.#pass === 0 || !this.#affords(CALLS_PER_REVIEW + 1);
  }

  /** `deliveries` has the time of the latest event for a repository's id. */
  async pass(deliveries: ReadonlyMap<number, number>): Promise<void> {
    const { budget, clientOf } = this.#options;
    [this.#pass, this.#left, this.#failures] = [this.#pass + 1, budget, 0];
    const client = await clientOf(this.#id);
    await this.#guarded(() => this.#list(client));
    for (const [id, watched] of this.#repositories) watched.noteActivity(deliveries.get(id) ?? 0);
    await this.#guarded(() => this.#sweepOrganisation());

    const unvisited = inTurns([...this.#repositories.values()], this.#pass, ({ activeAt, visitedIn }) => ({
      activeAt,
      since: visitedIn,
    })).reverse();
    do {
      // Even the smallest budget must leave room for a review.
      const floor = Math.max(this.#left - budget * SHARE, CALLS_PER_REVIEW + 4);
      do await this.#visit(client, unvisited.pop());
      while (unvisited.length > 0 && this.#affords(floor));
      await this.#settle(client);
    } while (unvisited.length > 0 && this.#affords(CALLS_PER_REVIEW + 4));
  }

  #affords(calls: number): boolean {
    return this.#left >= calls && this.#failures < MOST_FAILURES && !this.#options.signal?.aborted;
  }

  /** One repository that fails must not keep the sweep from the rest. */
  async #guarded(work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.#failures = 0;
    } catch (error) {
      this.#failures += 1;
      this.#options.onError(error);
    }
  }

  #api(client: Client, { listed: { owner, repo } }: WatchedRepository): RepositoryApi {
    return { client, owner, repo, appId: this.#options.appId, login: "" };
  }

  async #list(client: Client): Promise<void> {
    const floor = Math.max(this.#left * (1 - SHARE), CALLS_PER_REVIEW + 5);
    do {
      this.#left -= 1;
      const { repositories, isLast } = await listRepositories(client, this.#listing.page);
      for (const listed of repositories) {
        const watched = this.#repositories.get(listed.id) ?? new WatchedRepository(listed);
        watched.relist(listed);
        this.#repositories.set(listed.id, watched);
        this.#listing.ids.add(listed.id);
      }
      this.#listing.page += 1;
      if (!isLast) continue;
      for (const id of this.#repositories.keys())
        if (!this.#listing.ids.has(id)) this.#repositories.delete(id);
      this.#listing = { page: 1, ids: new Set() };
      return;
    } while (this.#affords(floor));
  }

  /** Only a worker can read the policy, so a job looks for the moves of it and of links. Its calls come on top of the budget. */
  async #sweepOrganisation(): Promise<void> {
    const { policyNames = [], budget, queue } = this.#options;
    const [any] = this.#repositories.values();
    if (!any || !policyNameFor(policyNames, any.listed.owner)) return;
    const task = { kind: "sweep-organisation", mostRepositories: Math.ceil(budget * SHARE) } as const;
    await queue.add({ source: this.#sourceOf(any), task });
  }

  #sourceOf({ listed: { id: repositoryId, owner, repo } }: WatchedRepository): JobSource {
    return { delivery: "sweep", installationId: this.#id, repositoryId, owner, repo };
  }

  async #visit(client: Client, watched: WatchedRepository | undefined): Promise<void> {
    if (!watched) return;
    watched.visitedIn = this.#pass;
    const spend = (calls: number): void => {
      this.#left -= calls;
    };
    await this.#guarded(() => watched.visit(this.#api(client, watched), this.#pass, this.#now(), spend));
  }

  /** A check that has had its turn waits for the next visit, which may find its pull request closed. */
  async #settle(client: Client): Promise<void> {
    const now = this.#now();
    const doubts = [...this.#repositories.values()].flatMap((watched) =>
      [...watched.checks.values()]
        .filter(({ settledUntil, since }) => settledUntil <= now && since <= watched.visitedIn)
        .map((check) => ({ watched, check })),
    );
    const ordered = inTurns(doubts, this.#pass, ({ check: { expected, since, queuedIn } }) => ({
      activeAt: this.#pass - queuedIn > RESTING_PASSES ? expected.activeAt : 0,
      since,
    }));
    for (const { watched, check } of ordered) {
      if (!this.#affords(CALLS_PER_REVIEW + 1)) return;
      await this.#guarded(() => this.#examine(client, watched, check));
    }
  }

  /** Only the run on GitHub settles a check. That a job was queued says nothing of how it ended. */
  async #examine(client: Client, watched: WatchedRepository, check: WatchedCheck): Promise<void> {
    const { expected } = check;
    [check.since, this.#left] = [this.#pass + 1, this.#left - 1];
    check.settledUntil = expected.settledUntil(await standingRun(this.#api(client, watched), expected));
    if (check.settledUntil > this.#now()) return;
    [check.queuedIn, this.#left] = [this.#pass, this.#left - CALLS_PER_REVIEW];
    await this.#options.queue.add({ source: this.#sourceOf(watched), task: expected.task });
  }
}
