import { isQuiet, jobKey, type Job } from "./jobs.js";
import { claimOf, type Queue, type Worker } from "./queue.js";
import { Turns } from "./turns.js";

const MOST_ATTEMPTS_IN_DRAIN = 3;

export class MemoryQueue implements Queue {
  readonly #worker: Worker;
  readonly #turns: Turns;
  readonly #waiting = new Map<string, Job>();
  readonly #scheduled = new Map<string, Promise<void>>();
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(worker: Worker, concurrency: number) {
    this.#worker = worker;
    this.#turns = new Turns(concurrency);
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

  /** Nobody else has these jobs, so the delayed ones run now. One that keeps failing is left to the next sweep. */
  async drain(): Promise<void> {
    do {
      for (const [key, { attempt = 0 }] of this.#waiting) {
        if (attempt > MOST_ATTEMPTS_IN_DRAIN) this.#waiting.delete(key);
        this.#schedule(key);
      }
      while (this.#scheduled.size > 0) await Promise.all(this.#scheduled.values());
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
    const job = this.#waiting.get(key);
    if (this.#scheduled.has(key) || !job) return;
    const turn = this.#turns
      .run(claimOf(job), () => this.#runNewest(key))
      .then(() => {
        this.#scheduled.delete(key);
        if (!this.#timers.has(key)) this.#schedule(key);
      });
    this.#scheduled.set(key, turn);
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
