import PQueue from "p-queue";
import { isQuiet, jobKey, type Job } from "./jobs.js";
import type { Queue, Worker } from "./queue.js";

export class MemoryQueue implements Queue {
  readonly #worker: Worker;
  readonly #slots: PQueue;
  readonly #waiting = new Map<string, Job>();
  readonly #scheduled = new Set<string>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  /** How many jobs each installation has scheduled. */
  readonly #load = new Map<number, number>();

  constructor(worker: Worker, concurrency: number) {
    this.#worker = worker;
    this.#slots = new PQueue({ concurrency });
  }

  add(job: Job): Promise<void> {
    const key = jobKey(job);
    const earlier = this.#waiting.get(key);
    // Someone who asked for a re-run expects to see one.
    if (!earlier || isQuiet(earlier) || !isQuiet(job)) this.#waiting.set(key, job);
    if (!job.delayMs) this.#schedule(key);
    else if (!earlier) this.#delay(key, job.delayMs);
    return Promise.resolve();
  }

  waiting(): Promise<number> {
    return Promise.resolve(this.#waiting.size);
  }

  /** Nobody else has these jobs, so the delayed ones run now. */
  async drain(): Promise<void> {
    do {
      for (const key of this.#waiting.keys()) this.#schedule(key);
      await this.#slots.onIdle();
    } while (this.#waiting.size > 0);
  }

  #delay(key: string, milliseconds: number): void {
    const due = (): void => {
      this.#schedule(key);
    };
    this.#timers.set(key, setTimeout(due, milliseconds).unref());
  }

  #schedule(key: string): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    const installation = this.#waiting.get(key)?.source.installationId;
    if (this.#scheduled.has(key) || installation === undefined) return;
    const ahead = this.#load.get(installation) ?? 0;
    this.#load.set(installation, ahead + 1);
    this.#scheduled.add(key);
    const turn = async (): Promise<void> => {
      await this.#runNewest(key);
      this.#load.set(installation, (this.#load.get(installation) ?? 1) - 1);
      this.#scheduled.delete(key);
      if (!this.#timers.has(key)) this.#schedule(key);
    };
    void this.#slots.add(turn, { priority: -ahead });
  }

  async #runNewest(key: string): Promise<void> {
    const job = this.#waiting.get(key);
    if (!job) return;
    this.#waiting.delete(key);
    try {
      const followers = await this.#worker.run(job);
      // One that waits already came from a newer event.
      for (const next of followers) if (!this.#waiting.has(jobKey(next))) await this.add(next);
    } catch (error) {
      this.#worker.onError(job, error);
    }
  }
}
