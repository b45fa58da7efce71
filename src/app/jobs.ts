import type { Landing } from "../gate/review-commit.js";
import type { PullRequest } from "../github/pulls.js";

export interface JobSource {
  readonly delivery: string;
  readonly installationId: number;
  readonly repositoryId: number;
  readonly owner: string;
  readonly repo: string;
}

export type Task =
  | {
      readonly kind: "review";
      readonly number: number;
      readonly lastSeen?: PullRequest;
      readonly quiet?: boolean;
    }
  | { readonly kind: "command"; readonly number: number; readonly commentId: number }
  /** Reviews the open pull requests with that head. */
  | { readonly kind: "rerun-commit"; readonly head: string; readonly quiet?: boolean }
  | { readonly kind: "base-moved"; readonly branch: string }
  | { readonly kind: "merge-group"; readonly landing: Landing; readonly quiet?: boolean }
  | { readonly kind: "push"; readonly landing: Landing; readonly before: string };

/** Plain JSON with no credentials. */
export interface Job {
  readonly source: JobSource;
  readonly task: Task;
  /** It waits this long first, so that a burst becomes one job. */
  readonly delayMs?: number;
  /** How often it has failed. */
  readonly attempt?: number;
}

/** A command has a key of its own, so that one that is refused cannot take the place of a waiting review. */
export function jobKey({ source: { repositoryId }, task }: Job): string {
  switch (task.kind) {
    case "review":
      return `${repositoryId}/pull/${task.number}`;
    case "command":
      return `${repositoryId}/comment/${task.commentId}`;
    case "rerun-commit":
      return `${repositoryId}/commit/${task.head}`;
    case "base-moved":
      return `${repositoryId}/branch/${task.branch}`;
    case "merge-group":
    case "push":
      return `${repositoryId}/${task.kind}/${task.landing.head}`;
  }
}

export function isQuiet({ task }: Job): boolean {
  return "quiet" in task && task.quiet === true;
}

/** The same job, writing only what is missing or wrong. */
export function quietly(job: Job): Job {
  return job.task.kind === "review" ? { ...job, task: { ...job.task, quiet: true } } : job;
}
