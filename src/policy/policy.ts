import { builtInRules } from "../catalogue/built-in-rules.js";
import type { Rule } from "../catalogue/rule-file.js";
import type { UnknownValue } from "../model/causes/policy.js";
import { lazy, memoize } from "../model/collections.js";
import { code, type Prose } from "../model/prose.js";
import { RISKS, SEVERITIES, type Risk, type Severity } from "../model/risk.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import type { LoadedSettings } from "../settings/load.js";
import { problemAt, type FileProblem } from "../settings/own-file.js";
import { nameMatcher, patternIndex } from "../settings/patterns.js";
import type { Settings, Waiver } from "../settings/settings.js";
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

/** A comparison in a rule file that always gives the same answer. */
export interface RuleWarning extends UnknownValue {
  readonly rule: string;
  readonly path: string;
  readonly field: string;
}

/** What a waiver may be narrowed to. */
export interface Scope {
  readonly subject: Subject | null;
  readonly item?: string;
  readonly environment?: string;
}

/** The rules and settings of one tree, ready to run. */
export interface Policy {
  readonly settings: Settings;
  /** Those with a condition that are not switched off. */
  readonly conditions: readonly CompiledRule[];
  /** What is wrong with the settings and rule files. */
  readonly problems: readonly FileProblem[];
  readonly warnings: readonly RuleWarning[];
  builtIn(id: string): Rule;
  /** Undefined when the rule is off, or waived there. */
  severity(rule: Rule, scope: Scope): Severity | undefined;
  risk(rule: Rule, scope: Scope): Risk | undefined;
  /** Whether a rule that rates changes is set to `error`, and not waived there. */
  forbids(rule: Rule, scope: Scope): boolean;
  waiver(rule: Rule, scope: Scope): Waiver | undefined;
}

interface Compiled {
  readonly usable?: CompiledRule;
  readonly problem?: FileProblem;
  readonly warnings?: readonly RuleWarning[];
}

function compile(rule: Rule): Compiled {
  const { id, path = "" } = rule;
  let field = "when";
  try {
    if (!rule.when) return {};
    const when = compileExpression(rule.when, VARIABLES[rule.each]);
    field = "message";
    const message = compileMessage(rule.message ?? rule.title, VARIABLES[rule.each]);
    const warnings = Object.entries({ when, message }).flatMap(([key, { unknownValues }]) =>
      unknownValues.map((unknown) => ({ ...unknown, rule: id, path, field: key })),
    );
    return { usable: { rule, when, message: message.render }, warnings };
  } catch (error) {
    if (!(error instanceof RuleError) || !path) throw error;
    return { problem: problemAt(path, [field], `in ${code(field)}, ${error.message}`) };
  }
}

/** These are known to be sound, so a message is compiled only when its rule matches. */
const compiledBuiltIns = lazy(() =>
  builtInRules().flatMap((rule): CompiledRule[] => {
    if (!rule.when) return [];
    const message = lazy(() => compileMessage(rule.message ?? rule.title, VARIABLES[rule.each]));
    const when = compileExpression(rule.when, VARIABLES[rule.each]);
    return [{ rule, when, message: (bindings) => message().render(bindings) }];
  }),
);

export function policyOf({ settings, rules, problems }: Omit<LoadedSettings, "written">, now: Date): Policy {
  const today = now.toISOString().slice(0, 10);
  const waiversFor = patternIndex(
    settings.waivers.filter(({ until }) => until >= today),
    ({ subject }) => subject,
  );
  const overrides = new Map(Object.entries(settings.rules));
  const builtIns = new Map(builtInRules().map((rule) => [rule.id, rule]));
  const own = rules.map(compile);
  const usable = own.flatMap((each) => each.usable ?? []);
  const quick = compiledBuiltIns().map((each) => ({ ...each, when: withShortcuts(each.when) }));

  const matcher = memoize((pattern: string) => nameMatcher([pattern]));
  const fits = (pattern: string | undefined, name: string | undefined): boolean =>
    pattern === undefined || pattern === name || (name !== undefined && matcher(pattern)(name));

  function waiver({ id }: Rule, { subject, item, environment }: Scope): Waiver | undefined {
    return waiversFor(withoutGroup(subject ?? "-")).find(
      (each) => each.rule === id && fits(each.item, item) && fits(each.environment, environment),
    );
  }

  function level<Level>(levels: readonly Level[], rule: Rule, scope: Scope): Level | undefined {
    if (waiver(rule, scope) || overrides.get(rule.id) === "off") return undefined;
    return (
      levels.find((each) => each === overrides.get(rule.id)) ??
      levels.find((each) => each === (rule.risk ?? rule.severity))
    );
  }

  return {
    settings,
    conditions: [...quick, ...usable].filter(({ rule }) => overrides.get(rule.id) !== "off"),
    problems: [...problems, ...own.flatMap(({ problem }) => problem ?? [])],
    warnings: own.flatMap(({ warnings = [] }) => warnings),
    builtIn(id) {
      const rule = builtIns.get(id);
      if (!rule) throw new Error(`rules/${id}.yaml is missing`);
      return rule;
    },
    severity: (rule, scope) => level(SEVERITIES, rule, scope),
    risk: (rule, scope) => level(RISKS, rule, scope),
    forbids: (rule, scope) => level(["error"], rule, scope) !== undefined,
    waiver,
  };
}
