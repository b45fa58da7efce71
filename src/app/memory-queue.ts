import PQueue from "p-queue";
import { jobKey, type Job } from "./jobs.js";
import type { Queue, Worker } from "./queue.js";

export class MemoryQueue implements Queue {
  readonly #worker: Worker;
  readonly #slots: PQueue;
  readonly #waiting = new Map<string, Job>();
  readonly #scheduled = new Set<string>();

  constructor(worker: Worker, concurrency: number) {
    this.#worker = worker;
    this.#slots = new PQueue({ concurrency });
  }

  add(job: Job): Promise<void> {
    const key = jobKey(job);
    const isFirst = !this.#waiting.has(key);
    this.#waiting.set(key, job);
    if (!job.delayMs) this.#schedule(key);
    else if (isFirst) this.#delay(key, job.delayMs);
    return Promise.resolve();
  }

  drain(): Promise<void> {
    for (const key of this.#waiting.keys()) this.#schedule(key);
    return this.#slots.onIdle();
  }

  #delay(key: string, milliseconds: number): void {
    setTimeout(() => {
      this.#schedule(key);
    }, milliseconds).unref();
  }

  #schedule(key: string): void {
    if (this.#scheduled.has(key) || !this.#waiting.has(key)) return;
    this.#scheduled.add(key);
    void this.#slots.add(async () => {
      await this.#runNewest(key);
      this.#scheduled.delete(key);
      this.#schedule(key);
    });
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
