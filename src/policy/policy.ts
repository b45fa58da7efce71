import { builtInRules } from "../catalogue/built-in-rules.js";
import type { Rule } from "../catalogue/rule-file.js";
import { lazy } from "../model/collections.js";
import { code, type Prose } from "../model/prose.js";
import { RISKS, SEVERITIES, type Risk, type Severity } from "../model/risk.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import type { LoadedSettings } from "../settings/load.js";
import { problemAt, type FileProblem } from "../settings/own-file.js";
import { patternIndex } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import {
  compileExpression,
  compileMessage,
  RuleError,
  type Bindings,
  type Expression,
} from "./expression.js";
import { VARIABLES } from "./facts.js";
import { withShortcuts } from "./shortcut.js";

export interface CompiledRule {
  readonly rule: Rule;
  readonly when: Expression;
  readonly message: (bindings: Bindings) => Prose;
}

/** The rules and settings of one tree, ready to run. */
export interface Policy {
  readonly settings: Settings;
  /** Those with a condition that are not switched off. */
  readonly conditions: readonly CompiledRule[];
  /** What is wrong with the settings and rule files. */
  readonly problems: readonly FileProblem[];
  builtIn(id: string): Rule;
  /** Undefined when the rule is off, or waived for the subject. */
  severity(rule: Rule, subject: Subject | null): Severity | undefined;
  risk(rule: Rule, subject: Subject | null): Risk | undefined;
}

function compile(rule: Rule): CompiledRule[] | FileProblem {
  let field = "when";
  try {
    if (!rule.when) return [];
    const when = compileExpression(rule.when, VARIABLES[rule.each]);
    field = "message";
    return [{ rule, when, message: compileMessage(rule.message ?? rule.title, VARIABLES[rule.each]) }];
  } catch (error) {
    if (!(error instanceof RuleError) || !rule.path) throw error;
    return problemAt(rule.path, [field], `in ${code(field)}, ${error.message}`);
  }
}

/** These are known to be sound, so a message is compiled only when its rule matches. */
const compiledBuiltIns = lazy(() =>
  builtInRules().flatMap((rule): CompiledRule[] => {
    if (!rule.when) return [];
    const message = lazy(() => compileMessage(rule.message ?? rule.title, VARIABLES[rule.each]));
    const when = compileExpression(rule.when, VARIABLES[rule.each]);
    return [{ rule, when, message: (bindings) => message()(bindings) }];
  }),
);

export function policyOf({ settings, rules, problems }: LoadedSettings, now: Date): Policy {
  const today = now.toISOString().slice(0, 10);
  const waiversFor = patternIndex(
    settings.waivers.filter(({ until }) => until >= today),
    ({ subject }) => subject,
  );
  const overrides = new Map(Object.entries(settings.rules));
  const builtIns = new Map(builtInRules().map((rule) => [rule.id, rule]));
  const own = rules.map(compile);
  const usable = own.flatMap((each) => (Array.isArray(each) ? each : []));
  const quick = compiledBuiltIns().map((each) => ({ ...each, when: withShortcuts(each.when) }));

  function level<Level>(levels: readonly Level[], rule: Rule, subject: Subject | null): Level | undefined {
    const waived = waiversFor(withoutGroup(subject ?? "-")).some((waiver) => waiver.rule === rule.id);
    if (waived || overrides.get(rule.id) === "off") return undefined;
    return (
      levels.find((each) => each === overrides.get(rule.id)) ??
      levels.find((each) => each === (rule.risk ?? rule.severity))
    );
  }

  return {
    settings,
    conditions: [...quick, ...usable].filter(({ rule }) => overrides.get(rule.id) !== "off"),
    problems: [...problems, ...own.flatMap((each) => (Array.isArray(each) ? [] : [each]))],
    builtIn(id) {
      const rule = builtIns.get(id);
      if (!rule) throw new Error(`rules/${id}.yaml is missing`);
      return rule;
    },
    severity: (rule, subject) => level(SEVERITIES, rule, subject),
    risk: (rule, subject) => level(RISKS, rule, subject),
  };
}
