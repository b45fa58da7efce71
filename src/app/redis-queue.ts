import { Queue as BullQueue, Worker as BullWorker, type Job as BullJob } from "bullmq";
import { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { jobKey, quietly, type Job } from "./jobs.js";
import type { Queue, Worker } from "./queue.js";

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

/** With no `worker` it only adds jobs. */
export class RedisQueue implements Queue {
  readonly #connections: Redis[] = [];
  readonly #queue: BullQueue<Job>;
  readonly #consumer?: BullWorker<Job>;
  /** How many jobs each installation has added lately. */
  readonly #recent = new LRUCache<number, number>({ max: 50_000, ttl: RECENT_MS, noUpdateTTL: true });

  constructor({ url, name, concurrency, lockMs, onError }: RedisOptions, worker?: Worker) {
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
    this.#consumer = new BullWorker<Job>(name, (job) => this.#run(worker, job), options).on("error", onError);
  }

  async add(job: Job): Promise<void> {
    const { installationId } = job.source;
    const recent = (this.#recent.get(installationId) ?? 0) + 1;
    this.#recent.set(installationId, recent);
    // Every job reads GitHub afresh, so it matters little which of a burst is kept.
    const deduplication = { id: jobKey(job), keepLastIfActive: true };
    await this.#queue.add(job.task.kind, job, {
      deduplication,
      delay: job.delayMs,
      priority: Math.min(recent, LOWEST_PRIORITY),
    });
  }

  waiting(): Promise<number> {
    return this.#queue.count();
  }

  /** Finishes the jobs in hand. Those that wait stay in Redis. */
  async drain(): Promise<void> {
    await this.#consumer?.close();
    await this.#queue.close();
    for (const connection of this.#connections) connection.disconnect();
  }

  async #run(worker: Worker, { data, attemptsStarted }: BullJob<Job>): Promise<void> {
    try {
      // A quiet review takes over the check run that a dead worker left open.
      for (const next of await worker.run(attemptsStarted > 1 ? quietly(data) : data)) await this.add(next);
    } catch (error) {
      worker.onError(data, error);
    }
  }
}
