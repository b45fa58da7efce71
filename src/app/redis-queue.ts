import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, Queue as BullQueue, Worker as BullWorker, type Job as BullJob } from "bullmq";
import { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { jobKey, quietly, type Job } from "./jobs.js";
import { claimOf, type Queue, type Worker } from "./queue.js";
import { Shares, type Claim } from "./shares.js";

export interface RedisOptions {
  readonly url: string;
  /** Keeps Apps that share a Redis apart. */
  readonly name: string;
  readonly concurrency: number;
  /** A worker that is silent for this long has died, and its jobs go to another. */
  readonly lockMs: number;
  readonly onError: (error: unknown) => void;
}

const RECENT_MS = 60_000;
const LOWEST_PRIORITY = 2_000_000;
const COMMAND_TIMEOUT_MS = 5000;
/** Added to the priority of a review, so that short jobs go first. */
const AFTER_SHORT_JOBS = 1000;
/** Jobs that are past one share come back this far apart, so that a backlog does not keep Redis busy. */
const PUT_BACK_GAP_MS = 100;
const LONGEST_PUT_BACK_MS = 30_000;
/** How long Redis gets to note that the last jobs have ended. */
const CLOSE_MS = 2000;

/** With no `worker` it only adds jobs. */
export class RedisQueue implements Queue {
  readonly #connections: Redis[] = [];
  readonly #queue: BullQueue<Job>;
  readonly #consumer?: BullWorker<Job>;
  readonly #shares: Shares;
  readonly #running = new Set<Promise<void>>();
  /** How many jobs each lane has added lately, and how many lanes each installation has used. */
  readonly #recent = new LRUCache<string, number>({ max: 50_000, ttl: RECENT_MS, noUpdateTTL: true });
  /** When the last job that was put back for each share is due. */
  readonly #putBackUntil = new LRUCache<string, number>({ max: 10_000 });
  #draining = false;

  constructor({ url, name, concurrency, lockMs, onError }: RedisOptions, worker?: Worker) {
    this.#shares = new Shares(concurrency);
    const connect = (options: object): Redis => {
      const connection = new Redis(url, options).on("error", onError);
      this.#connections.push(connection);
      return connection;
    };
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.#queue = new BullQueue<Job>(name, {
      connection: connect({ commandTimeout: COMMAND_TIMEOUT_MS }),
      defaultJobOptions,
      skipWaitingForReady: true,
    }).on("error", onError);
    if (!worker) return;
    const options = {
      connection: connect({ maxRetriesPerRequest: null }),
      concurrency,
      lockDuration: lockMs,
      stalledInterval: lockMs / 2,
      maxStalledCount: 3,
    };
    this.#consumer = new BullWorker<Job>(name, (job) => this.#take(worker, job), options).on(
      "error",
      onError,
    );
  }

  async add(job: Job): Promise<void> {
    // Every job reads GitHub afresh, so it matters little which of a burst is kept.
    // One that is due later must not take the place of one that is due now.
    const deduplication = { id: `${jobKey(job)}${job.delayMs ? " later" : ""}`, keepLastIfActive: true };
    await this.#queue.add(job.task.kind, job, {
      deduplication,
      delay: job.delayMs,
      priority: this.#priorityOf(claimOf(job)),
    });
  }

  waiting(): Promise<number> {
    return this.#queue.count();
  }

  /** Finishes the jobs in hand. Those that wait stay in Redis. */
  async drain(): Promise<void> {
    this.#draining = true;
    // BullMQ waits for Redis without end. A job whose end goes unnoted is run again, which does no harm.
    const noted = this.#consumer?.pause().catch(() => undefined);
    await Promise.all(this.#running);
    await Promise.race([noted, sleep(CLOSE_MS, undefined, { ref: false })]);
    await Promise.race([
      Promise.allSettled([this.#consumer?.close(true), this.#queue.close()]),
      sleep(CLOSE_MS, undefined, { ref: false }),
    ]);
    for (const connection of this.#connections) connection.disconnect();
  }

  /** Those who have added much lately wait behind those who have added little. */
  #priorityOf({ installation, lane, short }: Claim): number {
    const jobs = (this.#recent.get(lane) ?? 0) + 1;
    const lanes = (this.#recent.get(installation) ?? 0) + (jobs === 1 ? 1 : 0);
    this.#recent.set(lane, jobs).set(installation, lanes);
    return Math.min(jobs + lanes + (short ? 0 : AFTER_SHORT_JOBS), LOWEST_PRIORITY);
  }

  /** Runs the job, or puts it back for later, or for a worker that has room. */
  async #take(worker: Worker, job: BullJob<Job>): Promise<void> {
    if (job.data.delayMs) return this.add({ ...job.data, delayMs: undefined });
    const claim = claimOf(job.data);
    const full = this.#draining ? claim.installation : this.#shares.fullShare(claim);
    if (full) {
      await job.moveToDelayed(this.#nextDue(`${full} ${String(claim.short)}`), job.token);
      throw new DelayedError();
    }
    const running = this.#shares.hold(claim, () => this.#run(worker, job));
    this.#running.add(running);
    await running.finally(() => this.#running.delete(running));
  }

  #nextDue(share: string): number {
    const now = Date.now();
    const due = Math.min(
      Math.max(this.#putBackUntil.get(share) ?? 0, now) + PUT_BACK_GAP_MS,
      now + LONGEST_PUT_BACK_MS,
    );
    this.#putBackUntil.set(share, due);
    return due;
  }

  async #run(worker: Worker, { data, stalledCounter }: BullJob<Job>): Promise<void> {
    try {
      // The dead worker may have finished its check before it died.
      for (const next of await worker.run(stalledCounter > 0 ? quietly(data) : data)) await this.add(next);
    } catch (error) {
      worker.onError(data, error);
    }
  }
}
