import { unique } from "../../model/collections.js";
import { code, codeList, count, type Prose } from "../../model/prose.js";
import type { ApprovalNeed } from "../../model/review.js";
import { headline, riskWords } from "../../report/headline.js";
import type { ApprovalContext } from "./context.js";
import type { ApprovalStatus } from "./status.js";

const MOST_NEW_CHANGES = 5;
const MOST_REFUSALS = 5;

export function titleOf(
  { review }: ApprovalContext,
  { passes, override, approvers, missing, heldBy }: ApprovalStatus,
): string {
  if (heldBy.length > 0) return `${riskWords(review)}: waiting for a pull request with the same commit`;
  if (override) return `Overridden. ${headline(review)}`;
  if (review.verdict !== "needs-approval") return headline(review);
  if (passes) return `${riskWords(review)}: approved`;
  const short = Math.max(...missing.map((need) => need.count));
  return `${riskWords(review)}: needs ${count(short, approvers.length > 0 ? "more approval" : "approval")}`;
}

function changedSince({ review }: ApprovalContext, { lapsed }: ApprovalStatus): Prose[] {
  if (lapsed.length === 0) return [];
  const fresh = review.changes.filter(
    ({ needsApproval, fingerprints }) =>
      needsApproval && lapsed.some(({ seen }) => fingerprints.some((each) => !seen.has(each))),
  );
  const more =
    fresh.length > MOST_NEW_CHANGES
      ? [`And ${count(fresh.length - MOST_NEW_CHANGES, "more change")} since.`]
      : [];
  const who = codeList(lapsed.map(({ person }) => person.login));
  return [
    `${who} approved an earlier state. That has lapsed, because of what is new since:`,
    ...fresh.slice(0, MOST_NEW_CHANGES).map(({ summary }) => `→ ${summary}`),
    ...more,
  ];
}

/** What stands under the lead: who has agreed, and what has happened since. */
export function notesOf(context: ApprovalContext, status: ApprovalStatus): Prose[] {
  const { override, approvers, refused, heldBy, passes } = status;
  const pending = passes
    ? []
    : refused
        .slice(0, MOST_REFUSALS)
        .map(({ login, why }) => `The approval of ${code(login)} does not count: ${why}.`);
  return [
    ...(override
      ? [
          `Administrator ${code(override.login)} overrode this check for ${code(context.pull.head.slice(0, 7))}: ${code(override.reason)}`,
        ]
      : []),
    ...(approvers.length > 0 ? [`Approved by ${codeList(approvers, 10)}.`] : []),
    ...(passes ? [] : changedSince(context, status)),
    ...pending,
    ...(!passes && context.people.failed()
      ? ["GitHub did not answer when asked who may approve. Check that the App can read members, and re-run."]
      : []),
    ...heldBy.map(
      (number) =>
        `Pull request ${number} has the same head and target, and so shares this check. Approve or close it.`,
    ),
  ];
}

function describeNeed({ count: amount, from }: ApprovalNeed): Prose {
  return `${amount} from ${from.length > 0 ? from.map(code).join(" or ") : "anyone with write access"}`;
}

export function howToProceed(
  { review, digest, pull }: ApprovalContext,
  { passes, missing }: ApprovalStatus,
): Prose[] {
  const { policy, verdict } = review;
  if (passes || !policy.enforce) return [];
  const override = policy.override
    ? `an administrator can comment ${code(`/kagent-review override ${pull.head} REASON`)}`
    : "";
  if (verdict === "fail")
    return [
      `No approval lifts an error.${override && ` If it is wrong, or this is an emergency, ${override}.`}`,
    ];
  if (missing.length === 0) return [];
  const alone = policy.selfApproval
    ? []
    : [
        `The only maintainer? Set \`approvals.selfApproval\` in the settings${override && `; until that is merged, ${override}`}.`,
      ];
  return [
    `To approve, submit an approving review, or comment ${code(`/kagent-review approve ${digest}`)}. Still needed: ${unique(missing.map(describeNeed)).join(", and ")}.`,
    ...alone,
  ];
}
