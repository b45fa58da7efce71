import type { Difference } from "../capabilities/changes/difference.js";
import type { Scene } from "../capabilities/scene.js";
import type { Rule } from "../catalogue/rule-file.js";
import { unique } from "../model/collections.js";
import type { Problem } from "../model/problem.js";
import { highestRisk, type Risk } from "../model/risk.js";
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
}

/** The rule for a change that no condition matches. */
const DEFAULT_RULE = "other-change";
/** The engine decides these, and the rule of the same name gives their risk. */
const RATED_BY_KIND = ["not-analysed", "settings-changed", "environment-created"];

function ratingOf(policy: Policy, { subject, kind }: Difference, matched: readonly Rule[]): Rating {
  const rules = RATED_BY_KIND.includes(kind) ? [policy.builtIn(kind), ...matched] : matched;
  const given = rules.flatMap((rule) => {
    const risk = policy.risk(rule, subject) ?? (RATED_BY_KIND.includes(rule.id) ? "low" : undefined);
    return risk ? [{ id: rule.id, risk }] : [];
  });
  if (given.length === 0)
    return { risk: policy.risk(policy.builtIn(DEFAULT_RULE), subject) ?? "low", rules: [DEFAULT_RULE] };
  const risk = highestRisk(given.map((each) => each.risk));
  return {
    risk,
    rules: unique(
      given.sort((a, b) => Number(b.risk === risk) - Number(a.risk === risk)).map(({ id }) => id),
    ),
  };
}

function bindingsOf(
  change: Difference,
  rating: Rating,
  environment: string,
  scenes: readonly Scene[],
): Bindings {
  const scene = scenes.find((each) => each.agent(change.subject ?? ""));
  const agent = scene?.agent(change.subject ?? "");
  return {
    environment,
    change: changeFacts({ ...change, environment, rating }),
    agent: scene && agent && agentFacts(scene, agent),
    tool: scene && change.tool && toolFacts(scene, change.subject ?? "", change.tool),
  };
}

function buildsOnRating({ when }: CompiledRule): boolean {
  return when.reads.has("change.risk") || when.reads.has("change.rules");
}

/** The highest risk of the rules that match wins. `scenes` are the head, then the base. */
export function rate(
  policy: Policy,
  changes: readonly Difference[],
  environment: string,
  scenes: readonly Scene[],
): { rated: Rated[]; failures: Problem[] } {
  const rules = policy.conditions.filter(({ rule }) => rule.each === "change");
  const matches = changes.map((change) => ({ change, matched: [] as Rule[] }));
  const failures: Problem[] = [];
  for (const pass of [rules.filter((rule) => !buildsOnRating(rule)), rules.filter(buildsOnRating)]) {
    const cases = matches.map(({ change, matched }) => ({
      change,
      matched,
      bindings: bindingsOf(change, ratingOf(policy, change, matched), environment, scenes),
    }));
    for (const rule of pass) {
      // A rule that reads `tool` or `agent` is only about the changes that have one.
      const needs = ["agent", "tool"].filter((name) => rule.when.reads.has(name));
      withinTime(rule, () => {
        for (const { change, matched, bindings } of cases) {
          try {
            if (needs.every((name) => bindings[name]) && holds(rule, bindings)) matched.push(rule.rule);
          } catch (error) {
            failures.push(ruleFailure(rule, change.subject, error));
          }
        }
      });
    }
  }
  return {
    rated: matches.map(({ change, matched }) => ({ change, ...ratingOf(policy, change, matched) })),
    failures,
  };
}
