import { builtInRules } from "../catalogue/built-in-rules.js";
import type { Rule, RuleExample } from "../catalogue/rule-file.js";
import { describeProblem } from "../describe/problem.js";
import { InputError } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import type { Prose } from "../model/prose.js";
import { textAt } from "../model/values.js";
import { inForce, type BaseConfig } from "../review/base-config.js";
import { exampleFailure } from "../review/examples.js";
import { reviewOrLint } from "../review/review.js";
import { ruleValueProblems } from "../review/rule-values.js";
import { directionOf } from "../settings/loosening.js";
import type { Organisation } from "../settings/organisation.js";
import type { Tree } from "../tree/tree.js";
import { soundConfigs } from "./settings.js";

/** A rule, with what the repository's settings make of it. */
export interface RuleInForce extends Rule {
  readonly level: string;
  /** About comparisons whose answer never varies. */
  readonly warnings?: readonly Prose[];
}

/** The built-in rules, the policy's and the tree's own. A file that cannot be used is an error here, as nothing else would say so. */
export function rulesInForce(tree: Tree, now: Date, organisation: Organisation = {}): RuleInForce[] {
  const { own, floor } = soundConfigs(tree, organisation, now);
  const levelUnder = ({ policy }: BaseConfig, rule: Rule): string =>
    textAt(policy.settings.rules, rule.id) || (rule.risk ?? rule.severity ?? "");
  const hasFloor = (rule: Rule): boolean => !rule.path || floor.rules.includes(rule);
  const problems = ruleValueProblems(own.policy);
  return [...builtInRules(), ...own.rules].map((rule) => {
    const isOverruled =
      hasFloor(rule) && directionOf(["rules", rule.id], inForce(floor), inForce(own)) === "wider";
    const warnings = problems
      .filter(({ at }) => at.path === rule.path)
      .map(describeProblem)
      .map(({ message, fix }) => `${message} ${fix}`);
    return {
      ...rule,
      level: levelUnder(isOverruled ? floor : own, rule),
      ...(warnings.length > 0 && { warnings }),
    };
  });
}

/** A repository's rule may have the id of a built-in one, and then both run. */
export function findRules<Found extends Rule>(rules: readonly Found[], id: string): Found[] {
  const found = rules.filter((each) => each.id === id);
  if (found.length > 0) return found;
  const meant = nearest(
    id,
    rules.map((each) => each.id),
    3,
  );
  throw new InputError(`There is no rule ${id}.${meant ? ` Did you mean ${meant}?` : ""}`);
}

/** Why an example fails, if it does. */
export function runExample(rule: Rule, example: RuleExample, files: Tree, now: Date): string | undefined {
  return exampleFailure(rule, example, files, now, reviewOrLint);
}
