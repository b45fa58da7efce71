import { listChecks, type CheckRun } from "../../github/checks.js";
import type { Person } from "../../github/client.js";
import type { Comment } from "../../github/comments.js";
import { latestDecisions, type Decision } from "../../github/reviews.js";
import { parseRunId } from "../../github/run-id.js";
import { groupBy, lazy, unique } from "../../model/collections.js";
import { asksAtLeast } from "../../settings/tiers.js";
import { checkName } from "../check-name.js";
import { parseCommands } from "../commands.js";
import { reportsAt, type PublishedReport, type ReportRecord } from "./record.js";
import type { ApprovalContext } from "./context.js";

/** An approval, whoever gave it, and the changes that its giver could see. */
export interface Approval {
  readonly person: Person;
  readonly seen: ReadonlySet<string>;
  /** The latest report that they approved, if the record has it. */
  readonly report?: PublishedReport;
}

/** With several digests we cannot tell which report was read, so only what all of them showed counts. */
function seenIn(
  { record, digest, needed, pull, review }: ApprovalContext,
  digests: readonly string[],
): Set<string> {
  const earlier = digests
    .filter((each) => each !== digest)
    .map((each) => record.showings.find((report) => report.digest === each && report.target === pull.target));
  const [first = [], ...rest] = [
    ...(digests.includes(digest) ? [needed] : []),
    ...earlier.map((report) => report?.fingerprints ?? []),
  ];
  const seen = new Set(first.filter((fingerprint) => rest.every((others) => others.includes(fingerprint))));
  for (const [fingerprint, former] of Object.entries(review.formerFingerprints ?? {}))
    if (seen.has(former)) seen.add(fingerprint);
  // Whoever agreed as one reviewer did not thereby sign for a server's owners, or for a stricter tier.
  for (const need of review.approvals)
    if (earlier.some((report) => report?.tiers?.every((tier) => !asksAtLeast(tier, need))))
      for (const fingerprint of need.fingerprints) seen.delete(fingerprint);
  return seen;
}

/** A review counts only for a head that we had reported on before it was submitted. */
async function digestsReviewed(
  { record, pull, digest }: ApprovalContext,
  { commit, submittedAt }: Decision,
  runsOnHead: () => Promise<CheckRun[]>,
): Promise<string[]> {
  const earlier = record.showings.filter(({ at }) => at <= submittedAt);
  const exact = earlier.findLast(({ head }) => head === commit);
  if (earlier.length > 0) return exact ? [exact.digest] : unique(earlier.map((report) => report.digest));
  if (commit !== pull.head) return [];
  // With no record, our own check runs say when this head was first reported on.
  const reported = (await runsOnHead()).some(
    ({ completedAt = Infinity, externalId }) =>
      completedAt <= submittedAt && parseRunId(externalId).about === digest,
  );
  return reported ? [digest] : [];
}

/** A digest approves what it stood for, if it is today's or was the one on show when the comment was written. */
export function digestApproved(
  { record, digest }: Pick<ApprovalContext, "record" | "digest">,
  { createdAt, edited }: Comment,
  named: string | undefined,
): string | undefined {
  const valid = named === digest || reportsAt(record, createdAt).some((report) => report.digest === named);
  return valid && !edited ? named : undefined;
}

export async function listApprovals(
  context: ApprovalContext,
): Promise<{ given: Approval[]; reviews: ReportRecord["reviews"] }> {
  const { gate, people, pull, record, comments } = context;
  const runsOnHead = lazy(() => listChecks(gate.api, checkName(pull), pull.head));
  const decisions = await latestDecisions(gate.api, pull.number, pull.merged?.at);
  const reviews: Record<string, string[]> = {};
  const all: Approval[] = [];
  for (const decision of decisions.filter(({ approves, author }) => approves && !author.bot)) {
    const recorded = record.reviews[decision.id];
    const digests = recorded ?? (await digestsReviewed(context, decision, runsOnHead));
    // The record has only so much room, and outsiders must not fill it.
    if (recorded || (await people.canWrite(decision.author.login))) reviews[decision.id] = digests;
    const report =
      record.showings.findLast(({ head }) => head === decision.commit) ??
      reportsAt(record, decision.submittedAt)[0];
    if (digests.length > 0) all.push({ person: decision.author, seen: seenIn(context, digests), report });
  }
  for (const comment of comments) {
    const { author, ours, createdAt } = comment;
    const withdrawn = decisions.some(
      (decision) =>
        decision.author.id === author?.id && !decision.approves && decision.submittedAt >= createdAt,
    );
    if (!author || author.bot || withdrawn || (ours && comment.body.startsWith("<!--"))) continue;
    const digests = parseCommands(comment.body).flatMap(({ name, words }) =>
      name === "approve" ? (digestApproved(context, comment, words[0]) ?? []) : [],
    );
    const [report] = reportsAt(record, createdAt);
    all.push(...digests.map((digest) => ({ person: author, seen: seenIn(context, [digest]), report })));
  }
  const given = [...groupBy(all, ({ person }) => person.id).values()].map((own) => ({
    person: own[0].person,
    seen: new Set(own.flatMap(({ seen }) => [...seen])),
    report: record.showings.findLast((shown) => own.some(({ report }) => report === shown)),
  }));
  return { given, reviews };
}
