import type { Job } from "./jobs.js";
import type { Claim } from "./shares.js";

/** Jobs of one `jobKey` run one at a time, and those that wait become one. No repository or installation gets more than its `Shares`. */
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

const REVIEWS: ReadonlySet<Job["task"]["kind"]> = new Set(["review", "merge-group", "push"]);

/** A job that reviews nothing has a lane of its own, so that it does not wait for its repository's reviews. */
export function claimOf({ source: { installationId, repositoryId }, task }: Job): Claim {
  const short = !REVIEWS.has(task.kind);
  return {
    installation: String(installationId),
    lane: `${repositoryId}/${short ? "short" : "reviews"}`,
    short,
  };
}
