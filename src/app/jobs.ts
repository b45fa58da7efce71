import type { Surroundings } from "../gate/organisation/surroundings.js";
import type { Landing } from "../gate/review-commit.js";
import type { ReviewOptions } from "../gate/review-pull-request.js";
import type { ReceiptRequest } from "../github/receipts.js";

export interface JobSource {
  readonly delivery: string;
  readonly installationId: number;
  readonly repositoryId: number;
  readonly owner: string;
  readonly repo: string;
}

export type Task =
  | ({ readonly kind: "review"; readonly number: number; readonly receipt?: ReceiptRequest } & ReviewOptions)
  | { readonly kind: "command"; readonly number: number; readonly commentId: number }
  /** Reviews the open pull requests with that head. */
  | { readonly kind: "rerun-commit"; readonly head: string; readonly quiet?: boolean }
  /** Repeats our checks on a commit, or the one of that name, whatever they were for. */
  | {
      readonly kind: "rerun-checks";
      readonly head: string;
      readonly repository: Landing["repository"];
      readonly name?: string;
    }
  /** Withdraws the green checks that a push to their base may have made wrong. `base-moved` follows. */
  | { readonly kind: "withdraw"; readonly landing: Landing; readonly before: string }
  | { readonly kind: "base-moved"; readonly branch: string }
  /** The repository may be a policy or a link. `before` is for a push to its default branch. `compare` follows, for others. */
  | { readonly kind: "neighbour-moved"; readonly before?: string }
  /** The same for whatever has moved unheard among the owner's repositories. */
  | { readonly kind: "sweep-organisation"; readonly mostRepositories: number }
  /** Withdraws the checks that rest on other surroundings than these, and has their pull requests reviewed. */
  | { readonly kind: "compare"; readonly surroundings: Surroundings; readonly stamp: string }
  | { readonly kind: "merge-group"; readonly landing: Landing; readonly quiet?: boolean }
  | { readonly kind: "push"; readonly landing: Landing; readonly before: string; readonly quiet?: boolean };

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
export function jobKey({ source: { repositoryId, installationId }, task }: Job): string {
  switch (task.kind) {
    case "review":
      return `${repositoryId}/pull/${task.number}`;
    case "command":
      return `${repositoryId}/comment/${task.commentId}`;
    case "rerun-commit":
      return `${repositoryId}/commit/${task.head}`;
    case "rerun-checks":
      return `${repositoryId}/checks/${task.head}/${task.name ?? ""}`;
    case "withdraw":
      return `${repositoryId}/withdraw/${task.landing.target}/${task.before}/${task.landing.head}`;
    case "base-moved":
      return `${repositoryId}/branch/${task.branch}`;
    case "neighbour-moved":
      return `${repositoryId}/neighbour/${task.before ?? ""}`;
    case "sweep-organisation":
      return `installation/${installationId}`;
    case "compare":
      return `${repositoryId}/compare/${task.stamp}`;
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
  const { task } = job;
  const writesCheck = task.kind === "review" || task.kind === "merge-group" || task.kind === "push";
  return writesCheck ? { ...job, task: { ...task, quiet: true } } : job;
}
