import { finishCheck, listChecks, startCheck, type CheckResult, type NewCheck } from "../github/checks.js";
import { MAX_BODY_BYTES } from "../github/client.js";
import { parseQueueBranch, QUEUE_BRANCHES } from "../github/merge-queue.js";
import { getPullRequest, type PullRequest } from "../github/pulls.js";
import { InputError } from "../model/errors.js";
import { count, type Prose } from "../model/prose.js";
import { isNewError, type Review } from "../model/review.js";
import { headline, riskWords } from "../report/headline.js";
import { renderMarkdown } from "../report/markdown.js";
import { annotationsOf } from "./annotations.js";
import { assess } from "./assess.js";
import { checkName } from "./check-name.js";
import { evaluate, remoteOf, targetTip, type Commits, type Evaluation } from "./evaluate.js";
import { isPassing } from "./faults.js";
import type { Gate } from "./gate.js";
import { stillHolds } from "./organisation/basis.js";
import { failed } from "./outcomes.js";

/** A commit that no pull request has as its head. */
export type Landing = Pick<PullRequest, "repository" | "target" | "head">;

export interface CommitOptions {
  /** Leave a finished check alone, and take over one that is open. */
  readonly quiet?: boolean;
  /** The caller tries again after a passing fault. */
  readonly willRetry?: boolean;
}

const MOST_ATTEMPTS = 5;

/** Gives false when the check is left open, for a retry to finish. */
export async function checkCommit(
  gate: Gate,
  { name, before }: Pick<NewCheck, "name" | "before">,
  { head, repository }: Landing,
  { quiet, willRetry }: CommitOptions,
  decide: (gate: Gate) => Promise<CheckResult>,
): Promise<boolean> {
  const [run] = quiet ? await listChecks(gate.api, name, head) : [];
  if (run?.conclusion) return true;
  const detailsUrl = `${repository.url}/commit/${head}`;
  const id = run?.id ?? (await startCheck(gate.api, { name, head, before, detailsUrl }));
  // A look-up of an approver that fails is only logged, and denies.
  const errors: unknown[] = [];
  const logError = (error: unknown): void => {
    errors.push(error);
    gate.logError(error);
  };
  const result = await decide({ ...gate, logError }).catch((error: unknown) => {
    logError(error);
    return failed(error, { before });
  });
  // A failed check takes a pull request out of the merge queue at once, where an open one blocks and waits.
  if (result.conclusion !== "success" && willRetry && errors.some(isPassing)) return false;
  await finishCheck(gate.api, id, result);
  return true;
}

async function evaluated(gate: Gate, commits: Commits): Promise<Evaluation> {
  const evaluation = await evaluate(gate, commits);
  if ("conflicts" in evaluation) throw new InputError("The merge group conflicts with its target branch.");
  return evaluation;
}

export function commitResult(
  { review, places }: Evaluation,
  passes: boolean,
  title: string,
  notes: readonly Prose[],
): CheckResult {
  const summary = renderMarkdown(review, { maxBytes: MAX_BODY_BYTES, link: places.link, title, notes });
  return {
    conclusion: passes ? "success" : "failure",
    title,
    summary,
    annotations: annotationsOf(review, places),
  };
}

/** The event names no pull requests. Each has a queue branch with its number, and those ahead of this one are in it. */
async function membersOf(gate: Gate, { repository, target, head }: Landing): Promise<number[]> {
  const branches = await gate.mirror.branches(
    await remoteOf(gate, repository),
    `${QUEUE_BRANCHES}${target}/*`,
  );
  const members: number[] = [];
  for (const [branch, commit] of branches) {
    const number = parseQueueBranch(branch)?.number;
    if (number && (await gate.mirror.isAncestor(commit, head))) members.push(number);
  }
  return members;
}

function newErrors({ findings }: Review): string[] {
  return findings.filter(isNewError).map(({ fingerprint }) => fingerprint);
}

/** The changes, and for an override the errors, that its pull requests were let through with. */
async function agreedIn(gate: Gate, landing: Landing): Promise<Set<string>> {
  const agreed = new Set<string>();
  for (const number of await membersOf(gate, landing)) {
    const pull = await getPullRequest(gate.api, number);
    const { judged } = pull.open && pull.target === landing.target ? await assess(gate, pull) : {};
    if (judged?.status.passes)
      for (const each of [...judged.context.needed, ...newErrors(judged.context.review)]) agreed.add(each);
  }
  return agreed;
}

/** A queue can be set to test only a group's last commit, so it is compared with the branch's tip and not with its parent. */
async function judgeMergeGroup(gate: Gate, landing: Landing): Promise<CheckResult> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt += 1) {
    const evaluation = await evaluated(gate, {
      ...landing,
      name: "queue",
      base: await targetTip(gate, landing),
    });
    const verdict = await verdictOn(gate, landing, evaluation);
    if (await stillHolds(gate, evaluation.basis)) return verdict;
  }
  throw new InputError("The policy or a linked repository kept changing during the review.");
}

async function verdictOn(gate: Gate, landing: Landing, evaluation: Evaluation): Promise<CheckResult> {
  const { review } = evaluation;
  if (review.verdict === "pass" || !review.policy.enforce)
    return commitResult(evaluation, true, headline(review), []);
  const agreed = await agreedIn(gate, landing);
  // A row also has fingerprints for environments that need no approval.
  const needed = new Set(review.approvals.flatMap(({ fingerprints }) => fingerprints));
  const open = review.changes.filter(({ fingerprints }) =>
    fingerprints.some((each) => needed.has(each) && !agreed.has(each)),
  );
  if (newErrors(review).some((each) => !agreed.has(each)))
    return commitResult(evaluation, false, headline(review), []);
  if (open.length === 0)
    return commitResult(evaluation, true, `${riskWords(review)}: approved on its pull requests`, []);
  const notes = [
    "Together these pull requests do what none was approved for. Bring the last one up to date once the others have merged.",
    ...open.slice(0, 5).map(({ summary }) => `→ ${summary}`),
  ];
  return commitResult(
    evaluation,
    false,
    `${riskWords(review)}: ${count(open.length, "change")} not approved`,
    notes,
  );
}

export async function reviewMergeGroup(gate: Gate, landing: Landing, options: CommitOptions): Promise<void> {
  await checkCommit(gate, { name: checkName(landing) }, landing, options, (watched) =>
    judgeMergeGroup(watched, landing),
  );
}
