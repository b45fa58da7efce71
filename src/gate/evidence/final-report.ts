import { listPushes } from "../../github/activity.js";
import { ensureReport, findReport, listComments, MAX_REPORT_BYTES } from "../../github/comments.js";
import { mergedPullsOf } from "../../github/merges.js";
import type { MergedPullRequest } from "../../github/pulls.js";
import { count } from "../../model/prose.js";
import { hasNews } from "../../model/review.js";
import { riskWords } from "../../report/headline.js";
import { renderMarkdown } from "../../report/markdown.js";
import { renderNotice } from "../../report/notice.js";
import { longestThatFits } from "../../report/shrink.js";
import { recordIn, signerOf } from "../approvals/context.js";
import { hiddenRecord, MAX_RECORD_BYTES, readRecord, type MergeDecision } from "../approvals/record.js";
import { withFormerReport, type FormerReport } from "../current-report.js";
import { evaluateLanded, remoteOf } from "../evaluate.js";
import { isPassing, NotYet } from "../faults.js";
import type { Gate } from "../gate.js";
import { fitToPublish } from "../publish.js";
import { arrivalsIn } from "./arrivals.js";
import { decide } from "./decide.js";
import { decisionNotes, OUTCOME_WORDS } from "./wording.js";

export interface FinalOptions {
  readonly formerReport?: FormerReport;
  /** The caller tries again after a passing fault. */
  readonly willRetry: boolean;
}

/** As far back as GitHub redelivers events. Later, today's policy and teams would say little about the merge. */
const LATEST_DECISION_MS = 3 * 86_400_000;
const MAX_BYTES = MAX_REPORT_BYTES - MAX_RECORD_BYTES;
const FINAL = "This report is final. Later reviews and comments do not change it.";

/** The first parent of the merge's first commit. Only GitHub knows whether earlier ones were rebased along with the last. */
async function parentOf(
  gate: Gate,
  { repository, number, target, merged }: MergedPullRequest,
): Promise<string> {
  await gate.mirror.fetch(await remoteOf(gate, repository), { "merged/head": merged.commit });
  const parents = await gate.mirror.firstParents(merged.commit, merged.commits);
  const line = [...parents.keys()].filter((commit) => parents.get(commit));
  const before = parents.get(line.at(-1) ?? "") ?? merged.commit;
  if (line.length <= 1) return before;
  const move = { before, after: merged.commit, line, forced: false };
  const last = arrivalsIn(move, target, await mergedPullsOf(gate.api, line)).at(-1);
  if (!last?.pull) throw new NotYet(`GitHub does not yet list the commits of pull request ${number}.`);
  return last.before;
}

/** The branch's tip before the merge. Where a merge was made by hand, first parents may not lead there. */
async function baseOf(gate: Gate, pull: MergedPullRequest): Promise<string> {
  const { mirror } = gate;
  const { commit } = pull.merged;
  const parent = await parentOf(gate, pull);
  const push = (await listPushes(gate.api, pull.target)).findLast(({ after }) => after === commit);
  const isAside =
    push && !(await mirror.isAncestor(push.before, parent)) && (await mirror.isAncestor(push.before, commit));
  return isAside ? push.before : parent;
}

/** From the record alone, as a new review might come out otherwise. */
function restored(decision: MergeDecision): string {
  const { outcome } = decision;
  const widenings = decision.widenings ?? [];
  const render = (kept: number): string =>
    renderNotice(`Merged: ${OUTCOME_WORDS[outcome]}`, [
      ...decisionNotes(decision),
      ...widenings.slice(0, kept).map(({ summary, risk }) => `→ ${summary} (${risk})`),
      ...(kept < widenings.length ? [`And ${count(widenings.length - kept, "more change")}.`] : []),
      "This comment was edited or deleted, and has been restored from its signed record.",
    ]);
  return longestThatFits(widenings.length, MAX_BYTES, render) ?? render(0);
}

/** Writes the decision into our comment, once. Gives whether it wrote. */
export async function publishFinalReport(
  gate: Gate,
  pull: MergedPullRequest,
  { formerReport, willRetry }: FinalOptions,
): Promise<boolean> {
  const signer = signerOf(gate, pull);
  const listed = await listComments(gate.api, pull.number);
  const write = async (markdown: string, hidden: string): Promise<true> => {
    await ensureReport(gate.api, pull.number, findReport(listed), markdown.trim() + hidden);
    return true;
  };
  const former = readRecord(formerReport?.body ?? "", signer);
  if (former.decision) return write(restored(former.decision), hiddenRecord(former, signer));
  const comments = withFormerReport(gate, pull, listed, formerReport);
  const record = recordIn(gate, pull, comments);
  if (record.decision || (pull.readAt ?? gate.now()) - pull.merged.at > LATEST_DECISION_MS) return false;

  const faults: unknown[] = [];
  const logError = (error: unknown): void => {
    faults.push(error);
    gate.logError(error);
  };
  const watched = { ...gate, logError, now: () => pull.merged.at };
  const before = await baseOf(gate, pull);
  const { review, places, basis } = await evaluateLanded(
    watched,
    pull.repository,
    before,
    pull.merged.commit,
  );
  if (!hasNews(review) && !findReport(comments)) return false;
  const decision = await decide(watched, pull, before, review, comments);
  // A look-up that failed has denied, and that must not become final.
  if (willRetry && faults.some(isPassing)) return false;
  const markdown = renderMarkdown(review, {
    maxBytes: MAX_BYTES,
    link: places.link,
    baseName: pull.target,
    title: `${decision.bypass ? "🚨 " : ""}Merged. ${hasNews(review) ? `${riskWords(review)}: ${OUTCOME_WORDS[decision.outcome]}` : "No change to what agents can do"}`,
    notes: decisionNotes(decision),
    footer: [FINAL],
  });
  const kept = fitToPublish(gate, record, { review, basis });
  return write(markdown, hiddenRecord({ ...kept, agreed: undefined, decision }, signer));
}
