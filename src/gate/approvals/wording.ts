import { groupBy, unique } from "../../model/collections.js";
import { code, codeList, count, type Prose } from "../../model/prose.js";
import { qualifiedName } from "../../model/subject.js";
import { describeNeed, waitingFor } from "../../report/approvers.js";
import { headline, riskWords } from "../../report/headline.js";
import type { ApprovalContext } from "./context.js";
import { editedPrompts, promptsOf } from "./prompts.js";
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

function changedSince({ review, needed }: ApprovalContext, { lapsed }: ApprovalStatus): Prose[] {
  if (lapsed.length === 0) return [];
  // A row also has fingerprints for environments that need no approval, and nobody is recorded as seeing those.
  const unseen = new Set(needed.filter((each) => lapsed.some(({ seen }) => !seen.has(each))));
  const fresh = review.changes.filter(({ fingerprints }) => fingerprints.some((each) => unseen.has(each)));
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

function promptsEditedSince({ review, pull }: ApprovalContext, { qualified }: ApprovalStatus): Prose[] {
  const now = promptsOf(review);
  return [...groupBy(qualified, ({ report }) => report)].flatMap(([report, approvals]) => {
    if (!report || report.head === pull.head) return [];
    const edited = editedPrompts(report.prompts ?? {}, now);
    if (edited.length === 0) return [];
    const [noun, was] = edited.length === 1 ? ["prompt", "was"] : ["prompts", "were"];
    const who = codeList(approvals.map(({ person }) => person.login));
    const range = code(`git diff ${report.head.slice(0, 7)} ${pull.head.slice(0, 7)}`);
    return `✏️ The ${noun} of ${codeList(edited.map(qualifiedName))} ${report.prompts ? was : "may have been"} edited after ${who} approved. That alone voids no approval, so read the edit: ${range}.`;
  });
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
    ...[waitingFor(context.review, status.missing)].filter(Boolean),
    ...(passes ? [] : changedSince(context, status)),
    ...promptsEditedSince(context, status),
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

export function howToProceed(
  { review, digest, pull }: ApprovalContext,
  { passes, missing, qualified }: ApprovalStatus,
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
  // The setting helps only where one person, whoever it is, would be enough, and nobody else has stepped in.
  const needsOthers = review.approvals.some((need) => need.count > 1 || need.from.length > 0);
  const alone =
    policy.selfApproval || policy.hasFloor === true || needsOthers || qualified.length > 0
      ? []
      : [
          `The only maintainer? Set \`approvals.selfApproval\` in the settings${override && `; until that is merged, ${override}`}.`,
        ];
  const needed = waitingFor(review, missing)
    ? ""
    : ` Still needed: ${unique(missing.map(describeNeed)).join(", and ")}.`;
  return [
    `To approve, submit an approving review, or comment ${code(`/kagent-review approve ${digest}`)}.${needed}`,
    ...alone,
  ];
}
