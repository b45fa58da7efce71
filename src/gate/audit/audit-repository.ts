import { setImmediate as yieldTurn } from "node:timers/promises";
import {
  conversationsOf,
  mergedPullsOf,
  pastRunsOf,
  type Conversation,
  type MergedPull,
  type MergeRuns,
} from "../../github/merges.js";
import type { PullRequest } from "../../github/pulls.js";
import {
  repositoryGap,
  wideningsOf,
  type AuditGap,
  type AuditRow,
  type Widening,
} from "../../model/audit.js";
import { lazy } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { code, type Prose } from "../../model/prose.js";
import type { Review } from "../../model/review.js";
import { redact } from "../../model/secrets.js";
import { SystemError } from "../../model/system-error.js";
import { isAgent } from "../../report/wording.js";
import { isRefusal } from "../../review/invalid-policy.js";
import { checkName } from "../check-name.js";
import { arrivalsIn, type Arrival } from "../evidence/arrivals.js";
import type { Gate } from "../gate.js";
import { locate, openSurroundings } from "../organisation/surroundings.js";
import {
  directAccount,
  findRecord,
  reconstructedAccount,
  recordedAccount,
  type Account,
  type FoundRecord,
} from "./account.js";
import { readHistory, type History, type PastMove } from "./history.js";

/** In milliseconds since 1970. Both ends count. */
export interface Period {
  readonly since: number;
  readonly until: number;
}

/** What has been found so far, oldest first. */
export interface Findings {
  readonly rows: AuditRow[];
  readonly gaps: AuditGap[];
  readonly onProgress: (done: number, total: number) => void;
}

interface Landed extends Arrival, Pick<PastMove, "at" | "by" | "isListed" | "isLost"> {}
type Reviewed = Review | { readonly refusal: string };

type Reviewer = (landed: Landed) => Promise<Reviewed>;

const AT_ONCE = 100;
const LOST = "A force-push has removed this commit or the one before it, and GitHub no longer serves it.";
const NO_POLICY = "The organisation's policy cannot be read, or is invalid.";

/** Oldest first. */
async function landedIn(
  gate: Gate,
  { moves }: History,
  branch: string,
  { since, until }: Period,
): Promise<Landed[]> {
  const isInPeriod = ({ at }: { at: number }): boolean => at >= since && at <= until;
  // A commit's own date says nothing of when it was merged.
  const candidates = moves.filter((move) => !move.isListed || isInPeriod(move));
  const pullsOf = await mergedPullsOf(
    gate.api,
    candidates.flatMap(({ line }) => line),
  );
  const all: Landed[] = [];
  for (const move of candidates.toReversed()) {
    for (const arrival of arrivalsIn(move, branch, pullsOf)) {
      const { pull } = arrival;
      let { before } = arrival;
      // A rebased pull request's commits may each have come as a move of their own.
      for (let last = all.at(-1); pull && last && !last.pull && last.commit === before; last = all.at(-1)) {
        if (last.isListed || !pullsOf.get(last.commit)?.some(({ number }) => number === pull.number)) break;
        before = last.before;
        all.pop();
      }
      const { by, isListed, isLost } = move;
      all.push({ ...arrival, before, at: pull && !isListed ? pull.mergedAt : move.at, by, isListed, isLost });
    }
  }
  return all.filter(isInPeriod);
}

/** With the settings and waivers of the commit's own day, and today's policy and linked repositories. */
function reviewerOf(gate: Gate, onGap: (reason: Prose) => void): Reviewer {
  const organisation = lazy(async () => {
    const surroundings = await locate(gate);
    const opened =
      surroundings && gate.neighbours && (await openSurroundings(gate, gate.neighbours, surroundings));
    for (const { name, error, private: isPrivate } of opened?.linked ?? [])
      if (error !== undefined)
        onGap(
          `${isPrivate ? "A linked repository" : code(name)} cannot be read, so rows that were worked out from git lack its agents.`,
        );
    return opened;
  });
  const mirrorDirectory = gate.mirror.repository.directory;
  return async ({ before, commit, at, isLost }) => {
    if (isLost) return { refusal: LOST };
    const request = {
      mirrorDirectory,
      baseTreeId: before,
      mergedTreeId: commit,
      time: at,
      organisation: await organisation(),
    };
    // The engine never yields, and an interrupt must be heard.
    await yieldTurn();
    try {
      const review = await gate.review(request);
      return isRefusal(review) ? { refusal: NO_POLICY } : review;
    } catch (error) {
      const isExplained = error instanceof InputError || error instanceof SystemError;
      if (!isExplained) gate.logError(error);
      return {
        refusal: isExplained ? redact(error.message) : "kagent-review failed with an internal error.",
      };
    }
  };
}

type Context = Omit<AuditRow, keyof Widening | "agent" | "gained" | "waiver">;

function rowsOf(context: Context, widenings: readonly Widening[]): AuditRow[] {
  return widenings.flatMap(({ affects, summary, waived, ...widening }) => {
    const agents = [...new Set([widening.subject, ...affects])].filter(isAgent);
    return (agents.length > 0 ? agents : [null]).map((agent) => ({
      ...context,
      agent,
      ...widening,
      gained: summary,
      waiver: waived ?? null,
    }));
  });
}

/** What there is to go by for one arrival. */
interface Evidence extends FoundRecord {
  readonly landed: Landed;
  readonly merge?: { readonly pull: MergedPull; readonly conversation: Conversation };
  readonly changes: { readonly recorded: readonly Widening[]; readonly account: Account } | Reviewed;
}

async function evidenceFor(
  gate: Gate,
  branch: string,
  landed: Landed,
  conversation: Conversation | undefined,
  reviewOf: Reviewer,
): Promise<Evidence> {
  const merge = landed.pull && conversation && { pull: landed.pull, conversation };
  const found = merge && findRecord(gate, merge.pull, merge.conversation, landed);
  const decision = found?.decision;
  // What was agreed for another branch was not agreed for this one.
  if (!found || (decision && !decision.toDefaultBranch && decision.target !== branch))
    return { landed, record: "absent", changes: await reviewOf(landed) };
  const changes = decision?.widenings
    ? { recorded: decision.widenings, account: recordedAccount(decision) }
    : await reviewOf(landed);
  return { ...found, landed, merge, changes };
}

function needsRuns({ decision, changes }: Evidence): boolean {
  return !decision && "verdict" in changes && changes.verdict !== "pass";
}

function accountOf(
  { landed, merge, decision }: Evidence,
  review: Review,
  runs: ReadonlyMap<number, MergeRuns>,
): Account {
  if (decision) return recordedAccount(decision);
  return merge
    ? reconstructedAccount(review, merge.pull, merge.conversation, runs.get(merge.pull.number))
    : directAccount(review, landed);
}

/** Adds each widening that reached the default branch in the period to `findings`, as it goes. */
export async function auditRepository(
  gate: Gate,
  repository: PullRequest["repository"],
  period: Period,
  { rows, gaps, onProgress }: Findings,
): Promise<void> {
  const name = `${gate.api.owner}/${gate.api.repo}`;
  const target = repository.defaultBranch;
  const history = await readHistory(gate, repository, period.since);
  const all = await landedIn(gate, history, target, period);
  const reviewOf = reviewerOf(gate, (reason) => gaps.push(repositoryGap(name, reason)));

  function report(evidence: Evidence, runs: ReadonlyMap<number, MergeRuns>): void {
    const { landed, merge, record, decision, changes } = evidence;
    const time = new Date(landed.at).toISOString().replace(/\.\d+Z/, "Z");
    const place = { time, repository: name, commit: landed.commit, pullRequest: merge?.pull.number ?? null };
    if ("refusal" in changes) {
      gaps.push({ ...place, reason: changes.refusal });
      return;
    }
    const context = {
      ...place,
      author:
        decision?.author ?? merge?.pull.author ?? redact(history.commits.get(landed.commit)?.author ?? ""),
      landedBy: decision?.mergedBy ?? merge?.pull.mergedBy ?? landed.by ?? null,
      record,
    };
    const own =
      "recorded" in changes
        ? rowsOf({ ...context, ...changes.account, changesFrom: "record" }, changes.recorded)
        : rowsOf(
            { ...context, ...accountOf(evidence, changes, runs), changesFrom: "git" },
            wideningsOf(changes),
          );
    for (const row of own) rows.push(row);
  }

  for (let start = 0; start < all.length; start += AT_ONCE) {
    const batch = all.slice(start, start + AT_ONCE);
    const conversations = await conversationsOf(
      gate.api,
      batch.flatMap(({ pull }) => pull ?? []),
    );
    const read: Evidence[] = [];
    for (const landed of batch) {
      onProgress(start + read.length, all.length);
      read.push(
        await evidenceFor(gate, target, landed, conversations.get(landed.pull?.number ?? 0), reviewOf),
      );
    }
    const unrecorded = read.filter(needsRuns).flatMap(({ merge }) => merge?.pull ?? []);
    const runs = await pastRunsOf(gate.api, unrecorded, checkName({ target, repository }));
    for (const evidence of read) report(evidence, runs);
  }
}
