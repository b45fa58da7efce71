import type { CommandComment } from "../gate/commands.js";
import type { PullRequest } from "../github/pulls.js";

export interface JobSource {
  readonly delivery: string;
  readonly installationId: number;
  readonly repositoryId: number;
  readonly owner: string;
  readonly repo: string;
}

export type Task =
  | { readonly kind: "review"; readonly number: number; readonly lastSeen?: PullRequest }
  | {
      readonly kind: "command";
      readonly number: number;
      readonly commentId: number;
      readonly comment: CommandComment;
    }
  | { readonly kind: "rerun-commit"; readonly head: string };

/** Plain JSON with no credentials. Only a review writes to GitHub; the other tasks queue reviews. */
export interface Job {
  readonly source: JobSource;
  readonly task: Task;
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
  }
}
