import type { CheckResult, Conclusion } from "../github/checks.js";
import { statusOf } from "../github/client.js";
import { MAX_REPORT_BYTES } from "../github/comments.js";
import type { PullRequest } from "../github/pulls.js";
import { InputError } from "../model/errors.js";
import { code, codeList, type Prose } from "../model/prose.js";
import type { Review, Verdict } from "../model/review.js";
import { textAt } from "../model/values.js";
import { hasNews, headline } from "../report/headline.js";
import { renderMarkdown } from "../report/markdown.js";
import { renderNotice } from "../report/notice.js";
import { FetchError } from "../tree/mirror.js";
import { annotationsOf } from "./annotations.js";
import type { Places } from "./places.js";

/** What to publish. The comment says the same as the check's summary. */
export interface Outcome extends CheckResult {
  /** False: bring our comment up to date if there is one, but start none. */
  readonly deservesComment: boolean;
}

const CONCLUSIONS: Readonly<Record<Verdict, Conclusion>> = {
  pass: "success",
  "needs-approval": "action_required",
  fail: "failure",
};
const LONGEST_REASON = 1000;
const HOW_TO_RERUN: Prose = "To try again, choose Re-run on this check, or comment `/kagent-review rerun`.";

export function reviewed(review: Review, pull: PullRequest, base: string, places: Places): Outcome {
  const footer = [`Reviewed ${short(pull.head)} merged into ${code(pull.target)} at ${short(base)}.`];
  const options = { maxBytes: MAX_REPORT_BYTES, link: places.link, baseName: pull.target, footer };
  return {
    conclusion: review.policy.enforce ? CONCLUSIONS[review.verdict] : "success",
    title: headline(review),
    summary: renderMarkdown(review, options),
    annotations: annotationsOf(review, places),
    deservesComment: hasNews(review),
  };
}

export function conflicted(pull: PullRequest, base: string, paths: readonly string[]): Outcome {
  const where = paths.length > 0 ? ` in ${codeList(paths, 20)}` : "";
  return notice("failure", "Not reviewed: merge conflict", [
    `${short(pull.head)} conflicts with ${code(pull.target)} at ${short(base)}${where}.`,
    "What agents could do after the merge is not known until the conflict is resolved. Resolve it and push.",
  ]);
}

export function failed(error: unknown): Outcome {
  return notice("failure", "The review could not be completed", [reasonFor(error), HOW_TO_RERUN]);
}

export function superseded(): Outcome {
  return notice("cancelled", "Superseded", [
    "The pull request or its target branch changed during this review.",
  ]);
}

/** An unforeseen error may quote a manifest or name the server's files, so its text is never shown. */
function reasonFor(error: unknown): Prose {
  if (error instanceof InputError) return error.message.slice(0, LONGEST_REASON);
  if (error instanceof FetchError) return `The commits could not be fetched: ${code(error.message)}.`;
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

function short(commit: string): Prose {
  return code(commit.slice(0, 7));
}
