import { checkName, PUSH_CHECK_NAME } from "../../gate/check-name.js";
import type { Landing } from "../../gate/review-commit.js";
import type { Push } from "../../github/activity.js";
import type { PullRequest } from "../../github/pulls.js";
import type { CheckPlace, StandingRun } from "../../github/receipts.js";
import { fingerprint } from "../../model/hash.js";
import type { Task } from "../jobs.js";

/** A check that a repository should have. */
export interface ExpectedCheck extends CheckPlace {
  /** The same for as long as it is about the same pull request or commit. */
  readonly key: string;
  /** Differs once the check may have to. */
  readonly state: string;
  readonly activeAt: number;
  /** Puts it right. */
  readonly task: Task;
  /** The time until which `run` can be left alone. */
  settledUntil(run: StandingRun | undefined): number;
}

const HOUR_MS = 3_600_000;
/** A team's members change and a waiver expires with no trace on the pull request, so no receipt lasts. */
const RECEIPT_MS = { green: HOUR_MS, other: 24 * HOUR_MS };

export function pullCheck(pull: PullRequest, now: number): ExpectedCheck {
  const { number, head, target, touched, repository } = pull;
  const place = { name: checkName(pull), head };
  const state = fingerprint([number, head, target, repository.defaultBranch, touched]);
  const task = { kind: "review", number, quiet: true, receipt: { ...place, state, seenAt: now } } as const;
  return {
    ...place,
    key: `pull/${number}`,
    state,
    activeAt: Date.parse(touched.split(" ")[0] ?? "") || 0,
    task,
    settledUntil: (run) =>
      run?.conclusion && run.receipt?.state === state
        ? run.receipt.seenAt + RECEIPT_MS[run.conclusion === "success" ? "green" : "other"]
        : 0,
  };
}

/** The queue is waiting for it at this moment, so `activeAt` is the present. */
export function mergeGroupCheck(landing: Landing, activeAt: number): ExpectedCheck {
  const name = checkName(landing);
  return {
    name,
    head: landing.head,
    key: `merge-group/${landing.head}`,
    state: name,
    activeAt,
    task: { kind: "merge-group", landing, quiet: true },
    settledUntil: (run) => (run?.conclusion ? Infinity : 0),
  };
}

/** Only a run that was begun is finished. Where there is none its job may still be waiting, so we look again. */
export function pushCheck(
  repository: Landing["repository"],
  { before, after: head, at }: Push,
  now: number,
): ExpectedCheck {
  const landing = { repository, target: repository.defaultBranch, head };
  const task = { kind: "push", landing, before, quiet: true } as const;
  return {
    name: PUSH_CHECK_NAME,
    head,
    key: `push/${head}`,
    state: before,
    activeAt: at,
    task,
    settledUntil(run) {
      if (!run) return now + HOUR_MS;
      return run.conclusion ? Infinity : 0;
    },
  };
}
