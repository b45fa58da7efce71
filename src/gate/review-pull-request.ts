import {
  finishCheck,
  listChecks,
  rewriteCheck,
  startCheck,
  type CheckRun,
  type Conclusion,
} from "../github/checks.js";
import { listComments } from "../github/comments.js";
import { getPullRequest, type PullRequest } from "../github/pulls.js";
import { parseRunId } from "../github/run-id.js";
import { canonical } from "../model/hash.js";
import { assess, type Assessment } from "./assess.js";
import { checkName } from "./check-name.js";
import { targetTip } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { readBasis, removeExposedReports, showsTooMuch, stillHolds } from "./organisation/basis.js";
import { failed, superseded, type Outcome } from "./outcomes.js";
import { publishComment, publishCourtesies } from "./publish.js";
import { stands, withFormerReport, type FormerReport } from "./current-report.js";

// GitHub orders the writers, as the newest run of a name decides. A verdict goes only on a run that the same job
// started before it read the facts. Whatever changes after that is seen by a job that starts a newer run.

type Ending =
  | { readonly ending: "published"; readonly assessment: Assessment }
  | { readonly ending: "closed"; readonly pull: PullRequest }
  | { readonly ending: "unchanged" | "failed" | "superseded" };

/** After `superseded`, or with a `newerRun` of another job, the caller must review again: no event need follow. */
export type Result = Ending & { readonly newerRun?: CheckRun };

export interface ReviewOptions {
  /** Says where the check is when the pull request cannot be read. */
  readonly lastSeen?: PullRequest;
  /** Write nothing unless the result differs from the check that stands. */
  readonly quiet?: boolean;
  /** A conclusion that the event puts in doubt. If it stands on `lastSeen`, it is withdrawn before anything is read. */
  readonly outdates?: Conclusion;
  readonly formerReport?: FormerReport;
}

/** Reviews a pull request as it is now, and publishes the result. */
export async function reviewPullRequest(
  gate: Gate,
  number: number,
  options: ReviewOptions = {},
): Promise<Result> {
  const { lastSeen, quiet, outdates, formerReport } = options;
  const write = (pull: PullRequest, earlier?: Assessment): Promise<Result> =>
    writeRun(gate, pull, () => assess(gate, pull, { earlier, formerReport }), formerReport);
  const fail = (pull: PullRequest, error: unknown): Promise<Result> =>
    writeRun(
      gate,
      pull,
      () => {
        throw error;
      },
      formerReport,
    );
  if (lastSeen?.open && outdates && (await mayStand(gate, lastSeen, outdates))) return write(lastSeen);

  let pull: PullRequest;
  try {
    pull = await getPullRequest(gate.api, number);
  } catch (error) {
    if (!lastSeen?.open || (quiet && !(await mayStand(gate, lastSeen, "success")))) throw error;
    return fail(lastSeen, error);
  }
  if (!pull.open) return { ending: "closed", pull };

  const [run] = quiet ? await runsOn(gate, pull) : [];
  // An open run is never taken over: its job may be alive, and about to write what it read earlier.
  if (!run?.conclusion) return write(pull);
  let look: Assessment;
  try {
    look = await assess(gate, pull, { formerReport });
  } catch (error) {
    if (run.externalId !== failed(error, { pullNumber: number }).externalId) return fail(pull, error);
    gate.logError(error);
    return { ending: "unchanged" };
  }
  const [then, now] = [readBasis(gate, run.text), look.judged?.basis];
  if (!stands(look, run) || showsTooMuch(then, now)) return write(pull, look);
  const { text } = look.outcome;
  if (!text || canonical(then) === canonical(now)) return { ending: "unchanged" };
  // The same result now rests on other things. A push that came meanwhile was compared with the old ones.
  await rewriteCheck(gate.api, { ...run, text });
  return { ending: (await stillHolds(gate, now)) ? "unchanged" : "superseded" };
}

function runsOn({ api }: Gate, pull: PullRequest): Promise<CheckRun[]> {
  return listChecks(api, checkName(pull), pull.head);
}

function mayStand(gate: Gate, pull: PullRequest, conclusion: Conclusion): Promise<boolean> {
  return runsOn(gate, pull).then(
    ([run]) => run?.conclusion === conclusion,
    () => true,
  );
}

async function writeRun(
  gate: Gate,
  pull: PullRequest,
  read: () => Promise<Assessment>,
  formerReport: FormerReport | undefined,
): Promise<Result> {
  const checkId = await start(gate, pull);
  let ending: Ending;
  let outcome: Outcome;
  try {
    ending = await publish(gate, pull, checkId, await read());
    outcome = ending.ending === "published" ? ending.assessment.outcome : superseded();
  } catch (error) {
    gate.logError(error);
    outcome = failed(error, { pullNumber: pull.number });
    ending = await publishFailure(gate, pull, checkId, outcome, formerReport);
  }
  try {
    return { ...ending, newerRun: await settleOtherRuns(gate, pull, checkId, outcome) };
  } catch (error) {
    gate.logError(error);
    return ending;
  }
}

/** Ends the older runs that a crash or a withdrawal left open, and gives the newest run if it is not ours. */
async function settleOtherRuns(
  gate: Gate,
  pull: PullRequest,
  checkId: number,
  outcome: Outcome,
): Promise<CheckRun | undefined> {
  // For the Action, a workflow's own job can have the check's name.
  const runs = (await runsOn(gate, pull)).filter(({ externalId }) => parseRunId(externalId).pullNumber);
  const older = runs.filter(({ id }) => id < checkId);
  await removeExposedReports(gate, older, readBasis(gate, outcome.text ?? ""));
  const newer = runs.find(({ id }) => id > checkId);
  if (newer) return newer;
  for (const { id, conclusion } of older)
    if (!conclusion) await finishCheck(gate.api, id, { ...outcome, annotations: [] });
  return undefined;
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
): Promise<Ending> {
  const current = await stillCurrent(gate, pull);
  if (
    !current ||
    (await targetTip(gate, pull)) !== assessment.base ||
    !(await stillHolds(gate, assessment.judged?.basis))
  ) {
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
  formerReport: FormerReport | undefined,
): Promise<Ending> {
  await finishCheck(gate.api, checkId, outcome);
  try {
    if (!(await stillCurrent(gate, pull))) return { ending: "superseded" };
    // An earlier report must not stand as if it were about this head.
    const comments = withFormerReport(gate, pull, await listComments(gate.api, pull.number), formerReport);
    await publishComment(gate, pull, { outcome, comments });
  } catch (error) {
    gate.logError(error);
  }
  return { ending: "failed" };
}

async function stillCurrent({ api }: Gate, pull: PullRequest): Promise<PullRequest | undefined> {
  const now = await getPullRequest(api, pull.number);
  const isSame = now.head === pull.head && now.target === pull.target && checkName(now) === checkName(pull);
  return now.open && isSame ? now : undefined;
}
