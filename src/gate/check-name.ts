import type { PullRequest } from "../github/pulls.js";

/** A run belongs to a commit. With one name for all, a pass against a lax branch would count for a strict one. */
export function checkName({ target, repository }: Pick<PullRequest, "target" | "repository">): string {
  return target === repository.defaultBranch ? "kagent-review" : `kagent-review: ${target}`;
}

/** The target branch that a check's name stands for. */
export function targetOfCheck(name: string, { defaultBranch }: PullRequest["repository"]): string {
  return /^kagent-review: (.+)$/.exec(name)?.[1] ?? defaultBranch;
}

/** No branch can have this in its name, so it never stands for a required check. */
export const PUSH_CHECK_NAME = "kagent-review (push)";
