import type { Comment } from "../../github/comments.js";
import type { People } from "../../github/people.js";
import type { PullRequest } from "../../github/pulls.js";
import { unique } from "../../model/collections.js";
import { fingerprint } from "../../model/hash.js";
import type { Review } from "../../model/review.js";
import type { Gate } from "../gate.js";
import { bindingOf, readRecord, type ReportRecord, type Signer } from "./record.js";
import { findReport } from "../../github/comments.js";

/** One pull request with its review and its conversation: all that approvals are counted from. */
export interface ApprovalContext {
  readonly gate: Gate;
  readonly people: People;
  readonly pull: PullRequest;
  readonly review: Review;
  readonly comments: readonly Comment[];
  readonly record: ReportRecord;
  /** The engine's, bound to this repository, target branch and policy. */
  readonly digest: string;
  /** The fingerprints of the changes that need approval. */
  readonly needed: readonly string[];
}

export function signerOf(
  { signingKey: key, repositoryId }: Gate,
  { number }: PullRequest,
): Signer | undefined {
  return key === undefined ? undefined : { key, binding: bindingOf(repositoryId, number) };
}

export function recordIn(gate: Gate, pull: PullRequest, comments: readonly Comment[]): ReportRecord {
  return readRecord(findReport(comments)?.body ?? "", signerOf(gate, pull));
}

export function approvalContextOf(
  gate: Gate,
  people: People,
  pull: PullRequest,
  review: Review,
  comments: readonly Comment[],
): ApprovalContext {
  const { approvals, policy, digest } = review;
  const tiers = approvals.map(({ count, from }) => [count, from]);
  return {
    gate,
    people,
    pull,
    review,
    comments,
    record: recordIn(gate, pull, comments),
    digest: fingerprint([gate.repositoryId, pull.target, tiers, policy.selfApproval, digest]),
    needed: unique(approvals.flatMap(({ fingerprints }) => fingerprints)),
  };
}
