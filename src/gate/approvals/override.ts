import type { Comment } from "../../github/comments.js";
import { code, type Prose } from "../../model/prose.js";
import { parseCommands } from "../commands.js";
import { reportsAt } from "./record.js";
import type { ApprovalContext } from "./context.js";

export interface Override {
  readonly login: string;
  readonly reason: string;
}

/** Why a command overrides nothing. Undefined when it does. */
export async function overrideRefusal(
  { pull, review, record, people }: ApprovalContext,
  comment: Comment,
  [commit = "", ...reason]: readonly string[],
): Promise<Prose | undefined> {
  const shown = reportsAt(record, comment.createdAt);
  // An author can craft a commit that shares a short id, so one counts only if that head was on show at the time.
  const named =
    commit === pull.head ||
    (commit.length >= 7 && pull.head.startsWith(commit) && shown.some(({ head }) => head === pull.head));
  const retargeted = shown.length > 0 && shown.every(({ target }) => target !== pull.target);
  if (!review.policy.override) return "The settings on the base forbid overrides.";
  if (!named || retargeted) return `An override names the head commit, which is ${code(pull.head)}.`;
  if (reason.length === 0) return "An override needs a reason after the commit.";
  if (comment.edited) return "An edited comment never overrides.";
  const { author } = comment;
  return author && !author.bot && (await people.isAdministrator(author.login))
    ? undefined
    : "Only an administrator of the repository can override.";
}

export async function findOverride(context: ApprovalContext): Promise<Override | undefined> {
  const asked = context.comments.flatMap((comment) =>
    parseCommands(comment.body)
      .filter(({ name, words }) => name === "override" && context.pull.head.startsWith(words[0] ?? "-"))
      .map(({ words }) => ({ comment, words })),
  );
  for (const { comment, words } of asked) {
    if (!(await overrideRefusal(context, comment, words)))
      return { login: comment.author?.login ?? "", reason: words.slice(1).join(" ") };
  }
  return undefined;
}
