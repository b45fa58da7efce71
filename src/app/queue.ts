import type { Job } from "./jobs.js";

/** Jobs of one `jobKey` run one at a time, and of those that wait only the newest runs. */
export interface Queue {
  /** Resolves once the job is queued. */
  add(job: Job): Promise<void>;
  /** Resolves once this process has no job running or waiting. */
  drain(): Promise<void>;
}

export interface Worker {
  /** Gives the jobs that follow from this one. */
  run(job: Job): Promise<readonly Job[]>;
  onError(job: Job, error: unknown): void;
}
