import { listComments, type Comment } from "../github/comments.js";
import { peopleOf } from "../github/people.js";
import type { PullRequest } from "../github/pulls.js";
import { approvalContextOf, type ApprovalContext } from "./approvals/context.js";
import { approvalStatusOf, type ApprovalStatus } from "./approvals/status.js";
import { commitsOf, evaluate, targetTip, type Conflict, type Evaluation } from "./evaluate.js";
import type { Gate } from "./gate.js";
import { conflicted, reviewed, type Outcome } from "./outcomes.js";
import { withFormerReport, type FormerReport } from "./current-report.js";
import { hiddenBasis, type Basis } from "./organisation/basis.js";
import type { Places } from "./places.js";

export interface Assessment {
  readonly base: string;
  readonly comments: readonly Comment[];
  readonly outcome: Outcome;
  readonly evaluation?: Evaluation | Conflict;
  /** Undefined for a merge conflict. */
  readonly judged?: {
    readonly context: ApprovalContext;
    readonly status: ApprovalStatus;
    readonly places: Places;
    readonly basis?: Basis;
  };
}

interface Known {
  /** Of the same head. Its review holds while the base does. */
  readonly earlier?: Assessment;
  readonly formerReport?: FormerReport;
}

/** Reviews a pull request and counts its approvals. It writes nothing to GitHub. */
export async function assess(
  gate: Gate,
  pull: PullRequest,
  { earlier, formerReport }: Known = {},
): Promise<Assessment> {
  const base = await targetTip(gate, pull);
  const evaluation =
    (earlier?.base === base ? earlier.evaluation : undefined) ??
    (await evaluate(gate, commitsOf(pull, base)));
  const comments = withFormerReport(gate, pull, await listComments(gate.api, pull.number), formerReport);
  if ("conflicts" in evaluation)
    return { base, comments, evaluation, outcome: conflicted(pull, base, evaluation.conflicts) };
  const { review, places, basis } = evaluation;
  const context = approvalContextOf(gate, peopleOf(gate.api, gate.logError), pull, review, comments);
  const status = await approvalStatusOf(context);
  return {
    base,
    comments,
    evaluation,
    outcome: { ...reviewed(context, status, base, places), text: hiddenBasis(gate, basis) },
    judged: { context, status, places, basis },
  };
}
