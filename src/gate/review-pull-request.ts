import { finishCheck, startCheck } from "../github/checks.js";
import { ensureReport, findReport, listComments } from "../github/comments.js";
import { getPullRequest, type PullRequest } from "../github/pulls.js";
import { checkName } from "./check-name.js";
import { evaluate, targetTip } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { failed, superseded, type Outcome } from "./outcomes.js";

/** After `superseded` the caller must review again: no event need follow, for a base that moves has none. */
export type Ending = "published" | "failed" | "superseded" | "closed";

/**
 * Reviews a pull request as it is now, and publishes the result. Run one at a time for each pull request.
 * `lastSeen` only says where to put a failed check when the pull request cannot be read.
 */
export async function reviewPullRequest(gate: Gate, number: number, lastSeen?: PullRequest): Promise<Ending> {
  let pull: PullRequest;
  try {
    pull = await getPullRequest(gate.api, number);
  } catch (error) {
    if (!lastSeen) throw error;
    gate.logError(error);
    await finishCheck(gate.api, await start(gate, lastSeen), failed(error));
    return "failed";
  }
  if (!pull.open) return "closed";

  const checkId = await start(gate, pull);
  try {
    return await reviewAndPublish(gate, pull, checkId);
  } catch (error) {
    gate.logError(error);
    return publishFailure(gate, pull, checkId, failed(error));
  }
}

function start({ api }: Gate, pull: PullRequest): Promise<number> {
  return startCheck(api, {
    name: checkName(pull),
    head: pull.head,
    pullNumber: pull.number,
    detailsUrl: pull.url,
  });
}

async function reviewAndPublish(gate: Gate, pull: PullRequest, checkId: number): Promise<Ending> {
  const base = await targetTip(gate, pull);
  const outcome = await evaluate(gate, pull, base);
  if (!(await isCurrent(gate, pull)) || (await targetTip(gate, pull)) !== base) {
    await finishCheck(gate.api, checkId, superseded());
    return "superseded";
  }
  // The check comes last, so that it cannot pass with its report missing.
  await comment(gate, pull, outcome);
  await finishCheck(gate.api, checkId, outcome);
  return "published";
}

async function publishFailure(
  gate: Gate,
  pull: PullRequest,
  checkId: number,
  outcome: Outcome,
): Promise<Ending> {
  await finishCheck(gate.api, checkId, outcome);
  try {
    if (!(await isCurrent(gate, pull))) return "superseded";
    // An earlier report must not stand as if it were about this head.
    await comment(gate, pull, outcome);
  } catch (error) {
    gate.logError(error);
  }
  return "failed";
}

async function isCurrent({ api }: Gate, pull: PullRequest): Promise<boolean> {
  const { open, head, target } = await getPullRequest(api, pull.number);
  return open && head === pull.head && target === pull.target;
}

async function comment({ api }: Gate, { number }: PullRequest, outcome: Outcome): Promise<void> {
  const existing = findReport(await listComments(api, number));
  if (existing || outcome.deservesComment) await ensureReport(api, number, existing, outcome.summary);
}
