import { answered, listComments, react, reply, type Comment } from "../github/comments.js";
import { peopleOf } from "../github/people.js";
import { getPullRequest, type PullRequest } from "../github/pulls.js";
import { InputError } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import { code, type Prose } from "../model/prose.js";
import { bullets, inline, paragraph, serialise } from "../report/nodes.js";
import { digestApproved } from "./approvals/approvals.js";
import { overrideRefusal } from "./approvals/override.js";
import type { ApprovalContext } from "./approvals/context.js";
import { sharedCheckOf, disqualification } from "./approvals/status.js";
import { assess } from "./assess.js";
import { COMMAND_PREFIX, parseCommands, type Command } from "./commands.js";
import { commitsOf, prepare, targetTip } from "./evaluate.js";
import type { Gate } from "./gate.js";

/** `review` asks for a review after it. A `quiet` one writes only if something has changed. */
interface Answer {
  readonly accepted: boolean;
  readonly markdown?: string;
  readonly review?: "now" | "quiet";
}

const USAGE: readonly (readonly [string, Prose])[] = [
  ["rerun", "reviews the pull request again"],
  ["approve DIGEST", "approves the changes that the report shows"],
  ["override COMMIT REASON", "passes the check for that commit; administrators only"],
  ["explain AGENT", "lists all that the agent can do after this pull request"],
  ["explain RULE", "says why a rule exists, and how to tune it"],
  ["help", "shows this list"],
];
const NAMES = USAGE.map(([usage]) => usage.split(" ")[0] ?? "");
/** Once we have replied this often on a pull request, such a person gets no more. */
const MOST_REPLIES = { passerBy: 3, author: 30 };
const CONFLICT = "The pull request has a merge conflict, so there is nothing to go by yet.";

function refuse(why: Prose): Answer {
  return { accepted: false, markdown: serialise([paragraph(why)]) };
}

async function approvalRefusal(
  context: ApprovalContext,
  comment: Comment,
  named: string | undefined,
): Promise<Prose | undefined> {
  const { review, digest } = context;
  if (review.verdict === "fail") return "No approval lifts an error. Fix it first.";
  if (review.verdict === "pass") return "Nothing here needs approval.";
  if (named !== digest || !digestApproved(context, comment, named)) {
    return `That approves nothing: ${named ? "it is not the digest of the changes as they are now" : "it names no digest"}. Read the report, then comment ${code(`${COMMAND_PREFIX} approve ${digest}`)}.`;
  }
  const { author } = comment;
  if (!author) return undefined;
  const why = await disqualification(context, sharedCheckOf(context), author);
  return why && `The approval of ${code(author.login)} does not count: ${why}.`;
}

async function explain(gate: Gate, pull: PullRequest, topic: string | undefined): Promise<Answer> {
  if (!topic) return refuse(`Name an agent or a rule, as in ${code(`${COMMAND_PREFIX} explain all-tools`)}.`);
  const prepared = await prepare(gate, commitsOf(pull, await targetTip(gate, pull)));
  if ("conflicts" in prepared) return refuse(CONFLICT);
  return { accepted: true, markdown: await gate.explain({ ...prepared.request, topic }) };
}

async function carryOut(
  gate: Gate,
  pull: PullRequest,
  comment: Comment,
  { name, words }: Command,
): Promise<Answer> {
  if (name === "rerun") return { accepted: true, review: "now" };
  if (name === "help")
    return {
      accepted: true,
      markdown: serialise([
        bullets(USAGE.map(([usage, does]) => inline(`${code(`${COMMAND_PREFIX} ${usage}`)} ${does}`))),
      ]),
    };
  if (name === "explain") return explain(gate, pull, words[0]);
  if (name !== "approve" && name !== "override") {
    return refuse(
      `There is no command ${code(name)}. ${nearest(name, NAMES, 3) ? "Did you mean" : "Have you tried"} ${code(`${COMMAND_PREFIX} ${nearest(name, NAMES, 3) ?? "help"}`)}?`,
    );
  }
  const context = (await assess(gate, pull)).judged?.context;
  if (!context) return refuse(CONFLICT);
  const why =
    name === "approve"
      ? await approvalRefusal(context, comment, words[0])
      : await overrideRefusal(context, comment, words);
  return { ...(why ? refuse(why) : { accepted: true }), review: "quiet" };
}

/** Answers the first command of a comment, once. Approvals are counted by the review that follows, from the comments themselves. */
export async function answerCommand(
  gate: Gate,
  number: number,
  commentId: number,
): Promise<Answer["review"]> {
  const { api } = gate;
  const comments = await listComments(api, number);
  const comment = comments.find(({ id }) => id === commentId);
  const [command] = parseCommands(comment?.body ?? "");
  const replies = answered(comments);
  if (!comment?.author || comment.author.bot || !command || replies.includes(commentId)) return undefined;

  const pull = await getPullRequest(api, number);
  const role = (await peopleOf(api, gate.logError).canWrite(comment.author.login))
    ? undefined
    : comment.author.id === pull.author?.id
      ? "author"
      : "passerBy";
  const muted = role !== undefined && replies.length >= MOST_REPLIES[role];
  if (!pull.open || (muted && (role === "passerBy" || command.name !== "rerun"))) return undefined;
  const answer =
    role === "passerBy"
      ? refuse("Commands are for the author of the pull request, and for people with write access.")
      : await carryOut(gate, pull, comment, command).catch((error: unknown) => {
          if (error instanceof InputError) return refuse(error.message);
          throw error;
        });
  await react(api, commentId, answer.accepted ? "+1" : "confused").catch(gate.logError);
  if (answer.markdown) await reply(api, number, commentId, answer.markdown);
  return answer.review;
}
