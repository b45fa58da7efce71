import { listChecks } from "../../github/checks.js";
import type { Comment } from "../../github/comments.js";
import { peopleOf } from "../../github/people.js";
import type { MergedPullRequest } from "../../github/pulls.js";
import { parseRunId } from "../../github/run-id.js";
import { wideningsOf } from "../../model/audit.js";
import type { Review } from "../../model/review.js";
import { isRefusal } from "../../review/invalid-policy.js";
import { approvalContextOf, type ApprovalContext } from "../approvals/context.js";
import type { MergeDecision } from "../approvals/record.js";
import { agreementOf, approvalStatusOf } from "../approvals/status.js";
import { checkName } from "../check-name.js";
import { remoteOf } from "../evaluate.js";
import type { Gate } from "../gate.js";
import { checkStateAt, runAt } from "./arrivals.js";

type Verdict = Pick<MergeDecision, "outcome" | "approvers" | "override" | "bypass">;

/** GitHub also calls a pull request merged when someone pushes a merge of their own, which may hold anything. */
async function isPlainMerge(gate: Gate, pull: MergedPullRequest, before: string): Promise<boolean> {
  await gate.mirror.fetch(await remoteOf(gate, pull.repository), { [`${pull.number}/head`]: pull.head });
  const merge = await gate.mirror.merge(before, pull.head);
  return merge.merged && merge.treeId === (await gate.mirror.treeOf(pull.merged.commit));
}

async function verdictOn(
  context: ApprovalContext,
  pull: MergedPullRequest,
  before: string,
): Promise<Verdict> {
  const { gate, review, record, digest } = context;
  if (review.verdict === "pass") return { outcome: "no-approval-needed", approvers: [] };
  const { at, commit } = pull.merged;
  const head = await listChecks(gate.api, checkName(pull), pull.head);
  const isGreenForThis =
    checkStateAt({ head, merge: [] }, at) === "green" &&
    parseRunId(runAt(head, at)?.externalId).about === digest;
  // What turned the check green stands, although a review is dismissed or a comment deleted straight after the merge.
  const { agreed } = record;
  const { passes, approvers, override } =
    isGreenForThis && agreed?.digest === digest && agreed.head === pull.head
      ? { ...agreed, passes: true }
      : await approvalStatusOf(context).then((status) => ({ ...agreementOf(status), passes: status.passes }));
  if (passes && !override) return { outcome: "approved", approvers };

  const isPlain = await isPlainMerge(gate, pull, before);
  if (passes && isPlain) return { outcome: "overridden", approvers, override };
  if (!review.policy.enforce) return { outcome: "not-enforced", approvers };
  if (!isPlain) return { outcome: "bypassed", approvers, bypass: "altered-merge" };
  const state = checkStateAt({ head, merge: await listChecks(gate.api, checkName(pull), commit) }, at);
  return state === "green"
    ? { outcome: "stale-check", approvers }
    : { outcome: "bypassed", approvers, bypass: state };
}

/** Who had agreed, by the time of the merge, to what the merge did. `review` is of its commit against `before`. */
export async function decide(
  gate: Gate,
  pull: MergedPullRequest,
  before: string,
  review: Review,
  comments: readonly Comment[],
): Promise<MergeDecision> {
  const { commit, at, by } = pull.merged;
  // Our own comment holds the record, whenever it was put back.
  const earlier = comments.filter(({ createdAt, mayBeReport }) => mayBeReport || createdAt <= at);
  const context = approvalContextOf(gate, peopleOf(gate.api, gate.logError), pull, review, earlier);
  return {
    commit,
    before,
    head: pull.head,
    target: pull.target,
    toDefaultBranch: pull.target === pull.repository.defaultBranch,
    at,
    author: pull.author?.login ?? "",
    mergedBy: by,
    ...(await verdictOn(context, pull, before)),
    widenings: isRefusal(review) ? null : wideningsOf(review),
  };
}
