import { finishCheck, listChecks, startCheck, type CheckRun } from "../github/checks.js";
import { findReport, listComments } from "../github/comments.js";
import { getPullRequest, type PullRequest } from "../github/pulls.js";
import { parseRunId } from "../github/run-id.js";
import { lazy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { assess, type Assessment } from "./assess.js";
import { checkName } from "./check-name.js";
import { targetTip } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { failed, superseded, type Outcome } from "./outcomes.js";
import { publishComment, publishCourtesies } from "./publish.js";

/** After `superseded` the caller must review again: no event need follow, for a base that moves has none. */
export type Result =
  | { readonly ending: "published"; readonly assessment: Assessment }
  | { readonly ending: "unchanged" | "failed" | "superseded" | "closed" };

export interface ReviewOptions {
  /** Says where to put a failed check when the pull request cannot be read. */
  readonly lastSeen?: PullRequest;
  /** Write nothing unless the result differs from the check that stands. */
  readonly quiet?: boolean;
}

/** Reviews a pull request as it is now, and publishes the result. Run one at a time for each pull request. */
export async function reviewPullRequest(
  gate: Gate,
  number: number,
  { lastSeen, quiet }: ReviewOptions = {},
): Promise<Result> {
  let pull: PullRequest;
  try {
    pull = await getPullRequest(gate.api, number);
  } catch (error) {
    if (!lastSeen || quiet) throw error;
    gate.logError(error);
    await finishCheck(gate.api, await start(gate, lastSeen), failed(error, number));
    return { ending: "failed" };
  }
  if (!pull.open) return { ending: "closed" };

  const runs = quiet ? await listChecks(gate.api, checkName(pull), pull.head) : [];
  const assessment = lazy(() => assess(gate, pull));
  if (quiet) {
    const unchanged = await assessment().then(
      (result) => stands(result, runs[0]),
      (error: unknown) =>
        error instanceof InputError && runs[0]?.externalId === failed(error, number).externalId,
    );
    if (unchanged) return { ending: "unchanged" };
  }

  // A run that a crash left open is taken over.
  const checkId = runs[0]?.conclusion === null ? runs[0].id : await start(gate, pull);
  try {
    return await publish(gate, pull, checkId, await assessment());
  } catch (error) {
    gate.logError(error);
    return publishFailure(gate, pull, checkId, failed(error, number));
  }
}

/** Pull requests that share a check take turns at it, so there the same conclusion is enough. */
function stands({ outcome, comments }: Assessment, run: CheckRun | undefined): boolean {
  const [fresh, standing] = [parseRunId(outcome.externalId), parseRunId(run?.externalId)];
  const isTwins = standing.pullNumber !== fresh.pullNumber && standing.about === fresh.about;
  const report = findReport(comments);
  const same = isTwins
    ? report?.body.includes(outcome.title) !== false
    : run?.externalId === outcome.externalId;
  return same && run?.conclusion === outcome.conclusion && (!outcome.deservesComment || report !== undefined);
}

function start({ api }: Gate, pull: PullRequest): Promise<number> {
  return startCheck(api, {
    name: checkName(pull),
    head: pull.head,
    pullNumber: pull.number,
    detailsUrl: pull.url,
  });
}

async function publish(
  gate: Gate,
  pull: PullRequest,
  checkId: number,
  assessment: Assessment,
): Promise<Result> {
  const current = await stillCurrent(gate, pull);
  if (!current || (await targetTip(gate, pull)) !== assessment.base) {
    await finishCheck(gate.api, checkId, superseded());
    return { ending: "superseded" };
  }
  // The check comes after the comment, so that it cannot pass with its report missing.
  await publishComment(gate, current, assessment);
  await finishCheck(gate.api, checkId, assessment.outcome);
  await publishCourtesies(gate, current, assessment);
  return { ending: "published", assessment };
}

async function publishFailure(
  gate: Gate,
  pull: PullRequest,
  checkId: number,
  outcome: Outcome,
): Promise<Result> {
  await finishCheck(gate.api, checkId, outcome);
  try {
    if (!(await stillCurrent(gate, pull))) return { ending: "superseded" };
    // An earlier report must not stand as if it were about this head.
    await publishComment(gate, pull, { outcome, comments: await listComments(gate.api, pull.number) });
  } catch (error) {
    gate.logError(error);
  }
  return { ending: "failed" };
}

async function stillCurrent({ api }: Gate, pull: PullRequest): Promise<PullRequest | undefined> {
  const now = await getPullRequest(api, pull.number);
  return now.open && now.head === pull.head && now.target === pull.target ? now : undefined;
}
