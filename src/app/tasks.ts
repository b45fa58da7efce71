import { answerCommand } from "../gate/answer.js";
import type { Assessment } from "../gate/assess.js";
import { PUSH_CHECK_NAME, targetOfCheck } from "../gate/check-name.js";
import { publishFinalReport } from "../gate/evidence/final-report.js";
import { reviewPush } from "../gate/evidence/review-push.js";
import type { Gate } from "../gate/gate.js";
import { withdrawOutdated } from "../gate/organisation/outdated.js";
import { reviewMergeGroup } from "../gate/review-commit.js";
import { reviewPullRequest } from "../gate/review-pull-request.js";
import { withdrawGreens } from "../gate/withdraw.js";
import { listChecks } from "../github/checks.js";
import { isMerged, listOpenPullRequests, type PullRequest } from "../github/pulls.js";
import { leaveReceipt } from "../github/receipts.js";
import { parseRunId } from "../github/run-id.js";
import { groupBy } from "../model/collections.js";
import type { Task } from "./jobs.js";
import { comparisonsAfter, type Compared, type Elsewhere } from "./organisation.js";

export interface Done {
  readonly ending: string;
  readonly followers: readonly Task[];
  readonly elsewhere?: readonly Elsewhere[];
  /** How long they wait. */
  readonly delayMs?: number;
}

export interface TaskOptions {
  readonly willRetry: boolean;
  readonly debounceMs: number;
  readonly compared: Compared;
}

/** Long enough for a newer run to be finished, so that two jobs do not overtake each other for ever. */
const GIVE_WAY_MS = 15_000;

async function reviewsOf(
  gate: Gate,
  wanted: (pull: PullRequest) => boolean,
  quiet: boolean | undefined,
): Promise<Done> {
  const pulls = (await listOpenPullRequests(gate.api)).filter(wanted);
  return {
    ending: "queued",
    followers: pulls.map((pull) => ({ kind: "review", number: pull.number, lastSeen: pull, quiet })),
  };
}

/** Pull requests with one head share a check, so when one passes the others must have their say. */
function twinReviews({ judged }: Assessment): Task[] {
  const twins = judged?.status.passes ? judged.status.twins : [];
  return twins.map((number) => ({ kind: "review", number, quiet: true }));
}

async function review(gate: Gate, task: Task & { kind: "review" }, willRetry: boolean): Promise<Done> {
  const result = await reviewPullRequest(gate, task.number, task);
  // In the pull request's own job, so that no review that is under way can write over it.
  if (result.ending === "closed" && isMerged(result.pull)) {
    const wrote = await publishFinalReport(gate, result.pull, { formerReport: task.formerReport, willRetry });
    return { ending: wrote ? "published" : "closed", followers: [] };
  }
  const { ending, newerRun } = result;
  const again: Task = { ...task, quiet: true, outdates: undefined };
  if (ending === "superseded") return { ending, followers: [again] };
  const twins = result.ending === "published" ? twinReviews(result.assessment) : [];
  // We may have written over the comment of the newer run.
  if (newerRun)
    return { ending, followers: [again, ...twins], delayMs: newerRun.conclusion ? undefined : GIVE_WAY_MS };
  if (task.receipt && (ending === "published" || ending === "unchanged"))
    await leaveReceipt(gate.api, task.receipt);
  return { ending, followers: twins };
}

/** No pull request has a push or a merge group as its head, so our own runs must say what they were for. */
async function rerunChecks(
  gate: Gate,
  { head, repository, name }: Task & { kind: "rerun-checks" },
): Promise<Done> {
  const runs = await listChecks(gate.api, name, head);
  const ofCommit = [...groupBy(runs, (run) => run.name).values()].flatMap(([newest]): Task[] => {
    const { pullNumber, before } = parseRunId(newest.externalId);
    const landing = { repository, head, target: targetOfCheck(newest.name, repository) };
    if (newest.name === PUSH_CHECK_NAME) return before ? [{ kind: "push", landing, before }] : [];
    return pullNumber === undefined ? [{ kind: "merge-group", landing }] : [];
  });
  return { ending: "queued", followers: name ? ofCommit : [...ofCommit, { kind: "rerun-commit", head }] };
}

export async function runTask(
  gate: Gate,
  task: Task,
  { willRetry, debounceMs, compared }: TaskOptions,
): Promise<Done> {
  switch (task.kind) {
    case "review":
      return review(gate, task, willRetry);
    case "command": {
      const wanted = await answerCommand(gate, task.number, task.commentId);
      return {
        ending: "answered",
        followers: wanted ? [{ kind: "review", number: task.number, quiet: wanted === "quiet" }] : [],
      };
    }
    case "rerun-commit":
      return reviewsOf(gate, ({ head }) => head === task.head, task.quiet);
    case "rerun-checks":
      return rerunChecks(gate, task);
    case "withdraw":
      await withdrawGreens(gate, task.landing, task.before).catch(gate.logError);
      return {
        ending: "queued",
        followers: [{ kind: "base-moved", branch: task.landing.target }],
        delayMs: debounceMs,
      };
    case "base-moved":
      return reviewsOf(gate, ({ target }) => target === task.branch, true);
    case "neighbour-moved":
    case "sweep-organisation":
      return { ending: "queued", followers: [], elsewhere: await comparisonsAfter(gate, task, compared) };
    case "compare": {
      const pulls = await withdrawOutdated(gate, task.surroundings);
      return {
        ending: "queued",
        followers: pulls.map((pull) => ({
          kind: "review",
          number: pull.number,
          lastSeen: pull,
          quiet: true,
        })),
        delayMs: debounceMs,
      };
    }
    case "merge-group":
      await reviewMergeGroup(gate, task.landing, { quiet: task.quiet, willRetry });
      return { ending: "published", followers: [] };
    case "push": {
      const merged = await reviewPush(gate, task.landing, task.before, { quiet: task.quiet, willRetry });
      // Their `closed` events may have been lost.
      return {
        ending: "published",
        followers: merged.map((number) => ({ kind: "review", number, quiet: true })),
      };
    }
  }
}
