import type { Rule } from "../catalogue/rule-file.js";
import { unique } from "../model/collections.js";
import { toolOf, type Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import type { Problem } from "../model/problem.js";
import { highestRisk, type Risk } from "../model/risk.js";
import type { Waiver } from "../settings/settings.js";
import { holds, ruleFailure, withinTime } from "./evaluate.js";
import type { Bindings } from "./expression.js";
import { agentFacts, changeFacts, toolFacts } from "./facts.js";
import type { CompiledRule, Policy } from "./policy.js";

export interface Rating {
  readonly risk: Risk;
  /** Highest first. */
  readonly rules: readonly string[];
}

export interface Rated extends Rating {
  readonly change: Difference;
  readonly waived?: Waiver;
  /** The rules that are set to `error`. */
  readonly forbiddenBy: readonly string[];
}

/** The rule for a change that no condition matches. */
const DEFAULT_RULE = "other-change";
/** The engine decides these, and the rule of the same name gives their risk. */
const RATED_BY_KIND = ["not-analysed", "settings-changed", "environment-created"];

function ratingOf(policy: Policy, change: Difference, environment: string, matched: readonly Rule[]): Rated {
  const { subject, item, kind } = change;
  const scope = { subject, item, environment: environment || undefined };
  const rules = RATED_BY_KIND.includes(kind) ? [policy.builtIn(kind), ...matched] : matched;
  const given = rules.flatMap((rule) => {
    const risk = policy.risk(rule, scope) ?? (RATED_BY_KIND.includes(rule.id) ? "low" : undefined);
    return risk ? [{ id: rule.id, risk }] : [];
  });
  const fallback = policy.builtIn(DEFAULT_RULE);
  const asked = given.length > 0 ? rules : [...rules, fallback];
  if (given.length === 0) given.push({ id: DEFAULT_RULE, risk: policy.risk(fallback, scope) ?? "low" });
  const risk = highestRisk(given.map((each) => each.risk));
  return {
    change,
    risk,
    rules: unique(
      given.sort((a, b) => Number(b.risk === risk) - Number(a.risk === risk)).map(({ id }) => id),
    ),
    waived: asked.map((rule) => policy.waiver(rule, scope)).find(Boolean),
    forbiddenBy: unique(asked.filter((rule) => policy.forbids(rule, scope)).map(({ id }) => id)),
  };
}

function bindingsOf(
  change: Difference,
  rating: Rating,
  environment: string,
  sides: readonly InventoryIndex[],
): Bindings {
  const [subject, tool] = [change.subject ?? "", toolOf(change)];
  const inventory = sides.find((side) => side.get(subject)?.agent);
  return {
    environment,
    change: changeFacts({ change, environment, rating }),
    agent: inventory && agentFacts(inventory, inventory.get(subject)),
    tool: inventory && tool && toolFacts(inventory, subject, tool),
  };
}

function buildsOnRating({ when }: CompiledRule): boolean {
  return when.reads.has("change.risk") || when.reads.has("change.rules");
}

/** The highest risk of the rules that match wins. `sides` are the head, then the base. */
export function rate(
  policy: Policy,
  changes: readonly Difference[],
  environment: string,
  sides: readonly InventoryIndex[],
): { rated: Rated[]; failures: Problem[] } {
  if (changes.length === 0) return { rated: [], failures: [] };
  const rules = policy.conditions.filter(({ rule }) => rule.each === "change");
  const matches = changes.map((change) => ({ change, matched: [] as Rule[] }));
  const failures: Problem[] = [];
  for (const pass of [rules.filter((rule) => !buildsOnRating(rule)), rules.filter(buildsOnRating)]) {
    const cases = matches.map(({ change, matched }) => ({
      change,
      matched,
      bindings: bindingsOf(change, ratingOf(policy, change, environment, matched), environment, sides),
    }));
    for (const rule of pass) {
      const needs = ["agent", "tool"].filter((name) => rule.when.reads.has(name));
      withinTime(rule, () => {
        for (const { change, matched, bindings } of cases) {
          try {
            if (holds(rule, bindings)) matched.push(rule.rule);
          } catch (error) {
            const failure = ruleFailure(rule, change.subject, error);
            // A rule whose answer turns on `tool` or `agent` is only about the changes that have one.
            if (needs.every((name) => bindings[name])) failures.push(failure);
          }
        }
      });
    }
  }
  return {
    rated: matches.map(({ change, matched }) => ratingOf(policy, change, environment, matched)),
    failures,
  };
}
