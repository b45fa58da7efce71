import type { PullRequest } from "../github/pulls.js";

/** A run belongs to a commit. With one name for all, a pass against a lax branch would count for a strict one. */
export function checkName({ target, repository }: PullRequest): string {
  return target === repository.defaultBranch ? "kagent-review" : `kagent-review: ${target}`;
}
