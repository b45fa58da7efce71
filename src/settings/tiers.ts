import type { ApprovalRule } from "../model/review.js";
import { compareRisk, RISKS, type Risk } from "../model/risk.js";
import type { Settings } from "./settings.js";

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

/** Whether all who meet `strict` also meet `other`. */
export function asksAtLeast(strict: ApprovalRule, other: ApprovalRule): boolean {
  const named = other.from.map((name) => name.toLowerCase());
  const isAmongThem =
    named.length === 0 ||
    (strict.from.length > 0 && strict.from.every((name) => named.includes(name.toLowerCase())));
  return other.count === 0 || (strict.count >= other.count && isAmongThem);
}
