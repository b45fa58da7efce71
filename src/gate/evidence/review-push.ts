import { setTimeout as sleep } from "node:timers/promises";
import { listPushes } from "../../github/activity.js";
import type { CheckResult } from "../../github/checks.js";
import { listComments } from "../../github/comments.js";
import { mergedPullsOf } from "../../github/merges.js";
import { getPullRequest, isMerged, listOpenPullRequests } from "../../github/pulls.js";
import { memoize } from "../../model/collections.js";
import { code } from "../../model/prose.js";
import { hasNews } from "../../model/review.js";
import { headline, riskWords } from "../../report/headline.js";
import { isRefusal } from "../../review/invalid-policy.js";
import { recordIn } from "../approvals/context.js";
import type { MergeDecision } from "../approvals/record.js";
import { PUSH_CHECK_NAME } from "../check-name.js";
import { evaluateLanded, remoteOf, type Evaluation } from "../evaluate.js";
import { NotYet } from "../faults.js";
import type { Gate } from "../gate.js";
import { short } from "../outcomes.js";
import { checkCommit, commitResult, type CommitOptions, type Landing } from "../review-commit.js";
import { arrivalsIn, lineOf, type Arrival, type Move } from "./arrivals.js";
import { decide } from "./decide.js";
import { BYPASS_WORDS, decisionNotes, OUTCOME_WORDS } from "./wording.js";

type Evaluate = (arrival: Arrival) => Promise<Evaluation>;

const LISTING_WAITS_MS = [2000, 5000, 15_000];
/** A longer push is judged as a whole. */
const MOST_COMMITS = 1000;

async function moveOf(gate: Gate, { repository, head }: Landing, before: string): Promise<Move> {
  await gate.mirror.fetch(await remoteOf(gate, repository), { "push/base": before, "push/head": head });
  const parents = await gate.mirror.firstParents(`${before}..${head}`, MOST_COMMITS);
  const line = before === head ? [head] : lineOf(before, head, (commit) => parents.get(commit));
  const forced = parents.get(line.at(-1) ?? "") !== before && !(await gate.mirror.isAncestor(before, head));
  return { before, after: head, line, forced };
}

async function wouldFlagDirect(arrivals: readonly Arrival[], evaluate: Evaluate): Promise<boolean> {
  for (const arrival of arrivals.filter(({ pull }) => !pull)) {
    const { verdict, policy } = (await evaluate(arrival)).review;
    if (verdict !== "pass" && policy.enforce) return true;
  }
  return false;
}

/** A pull request can be merged by pushing it, as a fast-forward is. GitHub closes it a little later. */
async function bringsOpenPull({ api, mirror }: Gate, branch: string, { after }: Move): Promise<boolean> {
  for (const { target, head } of await listOpenPullRequests(api))
    if (target === branch && (await mirror.isAncestor(head, after))) return true;
  return false;
}

/** GitHub can take seconds to tie a commit to its pull request, so a push is not called direct at the first look. */
async function arrivalsOf(
  gate: Gate,
  { target }: Landing,
  move: Move,
  evaluate: Evaluate,
): Promise<Arrival[]> {
  const whole = arrivalsIn(move, target, new Map());
  if (move.forced) return whole;
  if (move.line.length === 1 && whole[0] && !hasNews((await evaluate(whole[0])).review)) return whole;
  const look = async (): Promise<Arrival[]> =>
    arrivalsIn(move, target, await mergedPullsOf(gate.api, move.line));
  for (let attempt = 0; ; attempt += 1) {
    const arrivals = await look();
    if (!(await wouldFlagDirect(arrivals, evaluate))) return arrivals;
    const push = (await listPushes(gate.api, target)).find(({ after }) => after === move.after);
    // A pull request may have been closed between the first look and that list.
    if (push?.isMerge === false && !(await bringsOpenPull(gate, target, move))) return look();
    const wait = LISTING_WAITS_MS[attempt];
    if (wait !== undefined) await sleep(wait);
    else if (push?.isMerge)
      throw new NotYet("GitHub does not yet say which pull requests a merge brought in.");
    else return arrivals;
  }
}

/** Undefined unless a pull request into this branch brought it. */
async function decisionOn(
  gate: Gate,
  { target }: Landing,
  { before, commit, pull: listed }: Arrival,
  { review }: Evaluation,
): Promise<MergeDecision | undefined> {
  if (!listed) return undefined;
  const pull = await getPullRequest(gate.api, listed.number);
  if (pull.target !== target) return undefined;
  if (!isMerged(pull)) throw new NotYet(`GitHub does not yet show pull request ${pull.number} as merged.`);
  const comments = await listComments(gate.api, pull.number);
  const { decision } = recordIn(gate, pull, comments);
  return decision?.commit === commit && decision.before === before
    ? decision
    : decide(gate, pull, before, review, comments);
}

async function judge(
  gate: Gate,
  landing: Landing,
  arrival: Arrival,
  evaluation: Evaluation,
): Promise<CheckResult> {
  const { review } = evaluation;
  const landed = `This is already on ${code(landing.target)}, and is compared with ${short(arrival.before)}.`;
  if (review.verdict === "pass") {
    const title = review.changes.length > 0 ? riskWords(review) : headline(review);
    return commitResult(evaluation, true, title, hasNews(review) ? [landed] : []);
  }
  if (isRefusal(review)) return commitResult(evaluation, false, "Not judged: the policy cannot be used", []);
  const lead = review.verdict === "fail" ? headline(review) : riskWords(review);
  const decision = await decisionOn(gate, landing, arrival, evaluation);
  const outcome = decision?.outcome ?? (review.policy.enforce ? "bypassed" : "not-enforced");
  const notes = decision
    ? [`From pull request ${arrival.pull?.number ?? ""}.`, ...decisionNotes(decision)]
    : [BYPASS_WORDS[arrival.forced ? "force-push" : "direct-push"], landed];
  const advice =
    outcome === "bypassed"
      ? [
          `It would have ${review.verdict === "fail" ? "failed" : "needed approval"}. Review it now, or revert it. This check blocks nothing.`,
        ]
      : [];
  return commitResult(evaluation, outcome !== "bypassed", `${lead}: ${OUTCOME_WORDS[outcome]}`, [
    ...notes,
    ...advice,
  ]);
}

/**
 * Tells what a push has done, with a check for each pull request in it and for each run of other commits.
 * One fails if it went around the gate. Gives the numbers of the pull requests.
 */
export async function reviewPush(
  gate: Gate,
  landing: Landing,
  before: string,
  options: CommitOptions,
): Promise<number[]> {
  let arrivals: Arrival[] = [];
  await checkCommit(gate, { name: PUSH_CHECK_NAME, before }, landing, options, async (watched) => {
    const evaluations = memoize((range: string) => {
      const [base = "", head = "", mergedAt] = range.split(" ");
      const now = mergedAt ? () => Number(mergedAt) : gate.now;
      return evaluateLanded({ ...watched, now }, landing.repository, base, head);
    });
    const evaluate: Evaluate = ({ before: base, commit, pull }) =>
      evaluations(`${base} ${commit} ${pull?.mergedAt ?? ""}`);
    const move = await moveOf(watched, landing, before);
    arrivals = await arrivalsOf(watched, landing, move, evaluate);
    for (const arrival of arrivals.slice(0, -1)) {
      const check = { name: PUSH_CHECK_NAME, before: arrival.before };
      const isFinished = await checkCommit(
        watched,
        check,
        { ...landing, head: arrival.commit },
        options,
        async (own) => judge(own, landing, arrival, await evaluate(arrival)),
      );
      // Only the check on the push's head is looked at again.
      if (!isFinished) throw new NotYet("An earlier commit of this push could not be judged yet.");
    }
    const last = arrivals.at(-1) ?? { before, commit: landing.head, forced: move.forced };
    return judge(watched, landing, last, await evaluate(last));
  });
  return arrivals.flatMap(({ pull }) => pull?.number ?? []);
}
