import { groupBy } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { ApprovalNeed, ApprovalRule } from "../model/review.js";
import { compareRisk, RISKS, type Risk } from "../model/risk.js";
import type { Settings } from "../settings/settings.js";

type Tier = Exclude<Risk, "none">;

const TIERS = RISKS.filter((risk) => risk !== "none");

/** A tier that says nothing asks what the tier below does, so a higher risk is never easier by omission. */
export function approvalRule(settings: Settings, risk: Risk, environment: string | undefined): ApprovalRule {
  const local =
    environment !== undefined && Object.hasOwn(settings.environments, environment)
      ? settings.environments[environment]?.approvals
      : undefined;
  let rule: ApprovalRule = { count: 0, from: [] };
  for (const tier of TIERS.filter((each: Tier) => compareRisk(each, risk) <= 0)) {
    const written = { ...settings.approvals[tier], ...local?.[tier] };
    const least = compareRisk(tier, "high") >= 0 || written.from?.length ? 1 : 0;
    rule = { count: written.count ?? Math.max(rule.count, least), from: written.from ?? rule.from };
  }
  return rule;
}

/** The settings can loosen any tier, so an edit of them needs what the strictest tier of each environment needs. */
export function strictestRules(settings: Settings): ApprovalRule[] {
  const rules = [undefined, ...Object.keys(settings.environments)].map((environment) => {
    const tiers = TIERS.map((tier) => approvalRule(settings, tier, environment));
    return {
      count: Math.max(...tiers.map(({ count }) => count)),
      from: tiers.findLast(({ count }) => count > 0)?.from ?? [],
    };
  });
  return rules.filter(({ count }) => count > 0);
}

export function approvalNeeds(needs: readonly ApprovalNeed[]): ApprovalNeed[] {
  return [...groupBy(needs, ({ count, from }) => canonical([count, from.toSorted()])).values()].map(
    (group) => ({
      count: group[0].count,
      from: group[0].from,
      fingerprints: [...new Set(group.flatMap(({ fingerprints }) => fingerprints))].sort(),
    }),
  );
}
