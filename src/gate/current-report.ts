import type { CheckRun } from "../github/checks.js";
import { findReport, type Comment } from "../github/comments.js";
import type { PullRequest } from "../github/pulls.js";
import { parseRunId } from "../github/run-id.js";
import { recordIn } from "./approvals/context.js";
import type { Gate } from "./gate.js";
import type { Outcome } from "./outcomes.js";

/** The hidden parts of our comment as it was before someone edited or deleted it. Only the event still has them. */
export interface FormerReport {
  readonly id: number;
  readonly body: string;
}

const REPORT = /^(<!-- kagent-review -->\n\n)([^]*?)(\n\n<!-- kagent-review record [\w.-]+ -->)?$/;

export function toFormerReport(id: number, body: string): FormerReport | undefined {
  const [, marker = "", , record] = REPORT.exec(body) ?? [];
  return record ? { id, body: marker + record } : undefined;
}

/** Puts back a signed record that has been lost, so that the approvals which rest on it still count. */
export function withFormerReport(
  gate: Gate,
  pull: PullRequest,
  comments: readonly Comment[],
  former: FormerReport | undefined,
): readonly Comment[] {
  const hasRecord = (among: readonly Comment[]): boolean => recordIn(gate, pull, among).showings.length > 0;
  if (!former || hasRecord(comments)) return comments;
  const report = {
    ...former,
    id: findReport(comments)?.id ?? former.id,
    ours: true,
    mayBeReport: true,
    createdAt: 0,
    edited: true,
  };
  return hasRecord([report]) ? [report, ...comments.filter(({ id }) => id !== report.id)] : comments;
}

/** Whether a run and our comment already say what has just been found. */
export function stands(
  { outcome, comments }: { readonly outcome: Outcome; readonly comments: readonly Comment[] },
  run: CheckRun,
): boolean {
  if (run.conclusion !== outcome.conclusion) return false;
  const [fresh, standing] = [parseRunId(outcome.externalId), parseRunId(run.externalId)];
  // Pull requests that share a check take turns at it, so there the same conclusion is enough.
  const isTwins = standing.pullNumber !== fresh.pullNumber && standing.about === fresh.about;
  if (!isTwins && run.externalId !== outcome.externalId) return false;
  const report = findReport(comments);
  if (!report) return !outcome.deservesComment;
  // Nobody else can edit the run's summary, and the comment was written from it.
  const shown = REPORT.exec(report.body)?.[2];
  return isTwins ? shown?.includes(outcome.title) === true : shown === run.summary.trim();
}
