import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { listChecks, startCheck, type CheckRun } from "../github/checks.js";
import { listOpenPullRequests, type PullRequest } from "../github/pulls.js";
import { checkName } from "./check-name.js";
import { prepare } from "./evaluate.js";
import type { Gate } from "./gate.js";
import type { Landing } from "./review-commit.js";

/** A slow fetch or a busy engine must not keep a stale check green. */
const LONGEST_DOUBT_MS = 10_000;
const AT_ONCE = 8;
const WAITING = "Waiting for a new review";
const BASE_MOVED = "The target branch has moved in a way that may affect agents.";

async function isUnrelated(gate: Gate, landing: Landing, before: string): Promise<boolean> {
  try {
    const prepared = await prepare(gate, { ...landing, name: "move", base: before, hasLanded: true });
    if ("conflicts" in prepared) return false;
    await gate.review({ ...prepared.request, unrelatedOnly: true });
    return true;
  } catch {
    return false;
  }
}

/** An open run is outdone too, as its job may be about to pass it on the old base. */
export async function withdraw(
  { api }: Gate,
  pull: PullRequest,
  run: CheckRun | undefined,
  why: string,
): Promise<void> {
  if (run && (run.conclusion ? run.conclusion === "success" : run.title !== WAITING))
    await startCheck(api, {
      name: checkName(pull),
      head: pull.head,
      pullNumber: pull.number,
      detailsUrl: pull.url,
      output: { title: WAITING, summary: why },
    });
}

/** Puts an open run over each green check of a branch that has moved, unless the move cannot affect agents. */
export async function withdrawGreens(gate: Gate, landing: Landing, before: string): Promise<void> {
  const pulls = (await listOpenPullRequests(gate.api)).filter(({ target }) => target === landing.target);
  if (pulls.length === 0) return;
  const unrelated = isUnrelated(gate, landing, before);
  if (await Promise.race([unrelated, sleep(LONGEST_DOUBT_MS, false, { ref: false })])) return;
  await new PQueue({ concurrency: AT_ONCE }).addAll(
    pulls.map(
      (pull) => () =>
        listChecks(gate.api, checkName(pull), pull.head)
          .then(([run]) => withdraw(gate, pull, run, BASE_MOVED))
          .catch(gate.logError),
    ),
  );
  // The mirror is ours only until the job ends.
  await unrelated;
}
