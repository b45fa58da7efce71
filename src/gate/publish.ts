import { ensureReport, findReport } from "../github/comments.js";
import type { PullRequest } from "../github/pulls.js";
import { requestReviews } from "../github/reviews.js";
import { unique } from "../model/collections.js";
import {
  hiddenRecord,
  withPromptsOnlyOf,
  withPublishedReport,
  type ReportRecord,
} from "./approvals/record.js";
import { recordIn, signerOf } from "./approvals/context.js";
import { promptsOf } from "./approvals/prompts.js";
import { agreementOf } from "./approvals/status.js";
import type { Assessment } from "./assess.js";
import type { Evaluation } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { publishInline } from "./inline/publish.js";
import { publishLabel } from "./risk-label.js";

/** An earlier report may have named the agents of a repository that is now hidden. */
export function fitToPublish(
  gate: Gate,
  record: ReportRecord,
  now?: Pick<Evaluation, "review" | "basis">,
): ReportRecord {
  return gate.neighbours && (now?.basis?.linked.some((other) => other.private) ?? true)
    ? withPromptsOnlyOf(record, now && Object.keys(promptsOf(now.review)))
    : record;
}

/** Brings our one comment up to date. The record outlives a conflict or a failure, so that approvals do too. */
export async function publishComment(
  gate: Gate,
  pull: PullRequest,
  { comments, outcome, judged }: Omit<Assessment, "base">,
): Promise<void> {
  const existing = findReport(comments);
  if (!existing && !outcome.deservesComment) return;
  let record = fitToPublish(
    gate,
    recordIn(gate, pull, comments),
    judged && { review: judged.context.review, basis: judged.basis },
  );
  if (judged && (judged.context.needed.length > 0 || judged.context.review.verdict === "fail")) {
    const { digest, needed, review } = judged.context;
    const report = {
      head: pull.head,
      target: pull.target,
      at: pull.readAt ?? gate.now(),
      digest,
      fingerprints: [...needed],
      ...(review.policy.hasFloor && {
        tiers: review.approvals.map(({ count, from }) => ({ count, from: [...from] })),
      }),
      prompts: promptsOf(review),
    };
    const { status } = judged;
    const agreed = status.passes ? { ...agreementOf(status), head: pull.head, digest } : undefined;
    record = withPublishedReport({ ...record, reviews: status.reviews, agreed }, report);
  }
  await ensureReport(
    gate.api,
    pull.number,
    existing,
    outcome.summary.trim() + hiddenRecord(record, signerOf(gate, pull)),
  );
}

/** Inline comments, the label and review requests. The verdict stands without them, so a failure is only logged. */
export async function publishCourtesies(
  gate: Gate,
  pull: PullRequest,
  { judged, comments }: Assessment,
): Promise<void> {
  if (!judged) return;
  const { context, status, places } = judged;
  const { review, record, digest } = context;
  // Asked once for each state, so that someone who declines is left in peace.
  const isNews = record.showings.at(-1)?.digest !== digest && !findReport(comments)?.body.includes(digest);
  const named = isNews && review.policy.enforce ? unique(status.missing.flatMap(({ from }) => from)) : [];
  const others = named.filter((name) => name.toLowerCase() !== `@${pull.author?.login.toLowerCase() ?? ""}`);
  await publishInline(gate.api, pull, review, places, {
    mayHaveEarlier: findReport(comments) !== undefined,
    isApproved: status.passes && status.approvers.length > 0,
  }).catch(gate.logError);
  await publishLabel(gate.api, pull, review).catch(gate.logError);
  await requestReviews(gate.api, pull.number, others).catch(gate.logError);
}
