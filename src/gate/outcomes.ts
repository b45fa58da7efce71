import type { CheckResult, Conclusion } from "../github/checks.js";
import { statusOf } from "../github/client.js";
import { findReport, MAX_REPORT_BYTES } from "../github/comments.js";
import type { PullRequest } from "../github/pulls.js";
import { formatRunId, type RunId } from "../github/run-id.js";
import { InputError } from "../model/errors.js";
import { fingerprint } from "../model/hash.js";
import { code, codeList, type Prose } from "../model/prose.js";
import { hasNews, type Review } from "../model/review.js";
import { textAt } from "../model/values.js";
import { headline } from "../report/headline.js";
import { renderMarkdown } from "../report/markdown.js";
import { renderNotice } from "../report/notice.js";
import { FetchError } from "../tree/mirror.js";
import { annotationsOf } from "./annotations.js";
import { MAX_RECORD_BYTES } from "./approvals/record.js";
import type { ApprovalContext } from "./approvals/context.js";
import type { ApprovalStatus } from "./approvals/status.js";
import { howToProceed, notesOf, titleOf } from "./approvals/wording.js";
import { NotYet } from "./faults.js";
import { UnreadRepository } from "./organisation/neighbours.js";
import type { Places } from "./places.js";

/** What to publish. The comment says the same as the check's summary. */
export interface Outcome extends CheckResult {
  /** False: bring our comment up to date if there is one, but start none. */
  readonly deservesComment: boolean;
}

const FAILED = "failed";
const LONGEST_REASON = 1000;
const HOW_TO_RERUN: Prose = "To try again, choose Re-run on this check, or comment `/kagent-review rerun`.";

export function reviewed(
  context: ApprovalContext,
  status: ApprovalStatus,
  base: string,
  places: Places,
): Outcome {
  const { review, pull, comments, digest } = context;
  const title = titleOf(context, status);
  const gone =
    findReport(comments) && !hasNews(review)
      ? ["What this comment showed before is no longer part of the pull request."]
      : [];
  const notes = [...gone, ...notesOf(context, status)];
  const advice = howToProceed(context, status);
  const footer = [
    ...advice,
    `Reviewed ${short(pull.head)} merged into ${code(pull.target)} at ${short(base)}.`,
  ];
  const heading = title === headline(review) ? undefined : `${status.passes ? "✅" : "⏳"} ${title}`;
  const options = {
    maxBytes: MAX_REPORT_BYTES - MAX_RECORD_BYTES,
    link: places.link,
    baseName: pull.target,
    title: heading,
    notes,
    footer,
  };
  const conclusion = conclusionOf(review, status.passes);
  // Free of the base's commit and of lines, which move without anything changing.
  const state = fingerprint([
    conclusion,
    title,
    notesOf(context, status),
    advice,
    review.changes.map(({ fingerprints }) => fingerprints),
    review.findings.filter(({ state: each }) => each !== "existing").map((finding) => finding.fingerprint),
  ]);
  return {
    conclusion,
    title,
    summary: renderMarkdown(review, options),
    annotations: annotationsOf(review, places),
    deservesComment: hasNews(review),
    externalId: formatRunId({ pullNumber: pull.number, about: digest, result: state }),
  };
}

function conclusionOf({ policy, verdict }: Review, passes: boolean): Conclusion {
  if (passes || !policy.enforce) return "success";
  return verdict === "fail" ? "failure" : "action_required";
}

export function conflicted(pull: PullRequest, base: string, paths: readonly string[]): Outcome {
  const where = paths.length > 0 ? ` in ${codeList(paths, 20)}` : "";
  const outcome = notice("failure", "Not reviewed: merge conflict", [
    `${short(pull.head)} conflicts with ${code(pull.target)} at ${short(base)}${where}.`,
    "What agents could do after the merge is not known until the conflict is resolved. Resolve it and push.",
  ]);
  const externalId = formatRunId({ pullNumber: pull.number, about: "conflict", result: fingerprint(paths) });
  return { ...outcome, externalId };
}

export function failed(error: unknown, owner: Pick<RunId, "pullNumber" | "before">): Outcome {
  const reason = reasonFor(error);
  const externalId = formatRunId({ ...owner, about: FAILED, result: fingerprint(reason) });
  return { ...notice("failure", "The review could not be completed", [reason, HOW_TO_RERUN]), externalId };
}

export function superseded(): Outcome {
  return notice("cancelled", "Superseded", [
    "The pull request, or something that it is reviewed against, changed during this review.",
  ]);
}

/** An unforeseen error may quote a manifest or name the server's files, so its text is never shown. */
function reasonFor(error: unknown): Prose {
  if (error instanceof InputError || error instanceof NotYet) return error.message.slice(0, LONGEST_REASON);
  if (error instanceof FetchError) return `The commits could not be fetched: ${code(error.message)}.`;
  if (error instanceof UnreadRepository) return `The policy cannot be read: ${code(error.why)}.`;
  const status = statusOf(error);
  if (status === undefined)
    return "kagent-review failed with an internal error. The server's log has the details.";
  const call = `${textAt(error, "request", "method")} ${textAt(error, "request", "url")}`;
  return `The GitHub call ${code(call)} failed with status ${status}: ${code(textAt(error, "message"))}.`;
}

function notice(conclusion: Conclusion, title: string, paragraphs: readonly Prose[]): Outcome {
  return {
    conclusion,
    title,
    summary: renderNotice(title, paragraphs),
    annotations: [],
    deservesComment: false,
  };
}

export function short(commit: string): Prose {
  return code(commit.slice(0, 7));
}
