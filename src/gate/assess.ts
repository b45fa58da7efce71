import { listComments, type Comment } from "../github/comments.js";
import { peopleOf } from "../github/people.js";
import type { PullRequest } from "../github/pulls.js";
import { situationOf, type Situation } from "./approvals/situation.js";
import { standingOf, type Standing } from "./approvals/standing.js";
import { commitsOf, evaluate, targetTip } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { conflicted, reviewed, type Outcome } from "./outcomes.js";
import type { Places } from "./places.js";

export interface Assessment {
  readonly base: string;
  readonly comments: readonly Comment[];
  readonly outcome: Outcome;
  /** Undefined for a merge conflict. */
  readonly judged?: { readonly situation: Situation; readonly standing: Standing; readonly places: Places };
}

/** Reviews a pull request and counts its approvals. It writes nothing to GitHub. */
export async function assess(gate: Gate, pull: PullRequest): Promise<Assessment> {
  const base = await targetTip(gate, pull);
  const evaluation = await evaluate(gate, commitsOf(pull, base));
  const comments = await listComments(gate.api, pull.number);
  if ("conflicts" in evaluation)
    return { base, comments, outcome: conflicted(pull, base, evaluation.conflicts) };
  const { review, places } = evaluation;
  const situation = situationOf(gate, peopleOf(gate.api, gate.logError), pull, review, comments);
  const standing = await standingOf(situation);
  return {
    base,
    comments,
    outcome: reviewed(situation, standing, base, places),
    judged: { situation, standing, places },
  };
}
