import { groupBy, unique } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { ApprovalNeed, ApprovalRule } from "../model/review.js";
import { asksAtLeast } from "../settings/tiers.js";

/** Leaves out the rules that are met whenever another is. */
export function withoutImplied(rules: readonly ApprovalRule[]): ApprovalRule[] {
  const isImplied = (rule: ApprovalRule, index: number): boolean =>
    rules.some(
      (other, at) => at !== index && asksAtLeast(other, rule) && (at < index || !asksAtLeast(rule, other)),
    );
  return rules.filter((rule, index) => !isImplied(rule, index));
}

export function approvalNeeds(needs: readonly ApprovalNeed[]): ApprovalNeed[] {
  return [...groupBy(needs, ({ count, from }) => canonical([count, from.toSorted()])).values()].map(
    (group) => {
      const servers = unique(group.flatMap((need) => need.servers ?? [])).sort();
      return {
        count: group[0].count,
        from: group[0].from,
        ...(servers.length > 0 && { servers }),
        fingerprints: unique(group.flatMap(({ fingerprints }) => fingerprints)).sort(),
      };
    },
  );
}
