import type { Job } from "./jobs.js";

/** Jobs of one `jobKey` run one at a time, and those that wait become one. An installation with many waits behind one with few. */
export interface Queue {
  /** Resolves once the job is queued. */
  add(job: Job): Promise<void>;
  /** How many jobs wait. It rejects when the queue cannot be reached. */
  waiting(): Promise<number>;
  /** Resolves once this process has nothing left that another could not take over. */
  drain(): Promise<void>;
}

export interface Worker {
  /** Gives the jobs that follow from this one. */
  run(job: Job): Promise<readonly Job[]>;
  onError(job: Job, error: unknown): void;
}
