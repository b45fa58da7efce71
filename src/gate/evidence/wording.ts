import type { Bypass, MergeOutcome, Widening } from "../../model/audit.js";
import { uniqueBy } from "../../model/collections.js";
import { canonical } from "../../model/hash.js";
import { code, codeList, count, type Prose } from "../../model/prose.js";
import type { MergeDecision } from "../approvals/record.js";
import { short } from "../outcomes.js";

const MOST_WAIVERS = 10;

export const OUTCOME_WORDS: Readonly<Record<MergeOutcome, string>> = {
  "no-approval-needed": "no approval needed",
  approved: "approved",
  overridden: "overridden",
  bypassed: "went around the check",
  "not-enforced": "not enforced",
  "stale-check": "passed an earlier review",
  "check-passed": "passed the check",
  unknown: "not known",
};

export const BYPASS_WORDS: Readonly<Record<Bypass, Prose>> = {
  "direct-push": "It was pushed with no pull request into this branch.",
  "force-push": "It was force-pushed, with no pull request.",
  "red-check": "It was merged while the check was not passing.",
  "missing-check": "It was merged with no check.",
  "unfinished-check": "It was merged before the check had finished.",
  "altered-merge": "The commit that landed is not the plain merge of the pull request that was reviewed.",
};

const REMARKS: Partial<Record<MergeOutcome, Prose>> = {
  "not-enforced": "It would have been held, but the settings say `enforce: false`.",
  "stale-check":
    "The check was green, but the approvals do not cover what the merge did. The base, the policy or an approval had changed since that review.",
};

function waiverNotes(widenings: readonly Widening[]): Prose[] {
  const waivers = uniqueBy(
    widenings.flatMap(({ waived }) => waived ?? []),
    canonical,
  );
  const more = waivers.length - MOST_WAIVERS;
  return [
    ...waivers
      .slice(0, MOST_WAIVERS)
      .map(
        ({ rule, subject, until, reason }) =>
          `Waived: ${code(rule)} for ${code(subject)} until ${code(until)}: ${code(reason)}`,
      ),
    ...(more > 0 ? [`And ${count(more, "more waiver")}.`] : []),
  ];
}

/** The merge, and who agreed to it. */
export function decisionNotes(decision: MergeDecision): Prose[] {
  const { commit, before, head, target, at, mergedBy, outcome, approvers, override, bypass } = decision;
  const time = new Date(at).toISOString().replace(/T(.*)\.\d+Z/, " at $1 UTC");
  const enough = outcome === "approved" ? "Approved" : "Approved, but not sufficiently,";
  return [
    `Merged into ${code(target)} as ${code(commit)}${mergedBy && ` by ${code(mergedBy)}`} on ${code(time)}, and compared with ${short(before)}.`,
    approvers.length > 0 ? `${enough} by ${codeList(approvers, 20)}.` : "",
    override
      ? `Administrator ${code(override.login)} overrode the check for ${short(head)}: ${code(override.reason)}`
      : "",
    bypass ? BYPASS_WORDS[bypass] : (REMARKS[outcome] ?? ""),
    ...waiverNotes(decision.widenings ?? []),
  ].filter(Boolean);
}
