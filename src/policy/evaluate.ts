import { createContext, Script } from "node:vm";
import { lazy } from "../model/collections.js";
import { LimitError } from "../model/errors.js";
import { LIMITS, pastLimit } from "../model/limits.js";
import { fileLine, type Problem } from "../model/problem.js";
import type { Subject } from "../model/subject.js";
import { valueAt } from "../model/values.js";
import { RuleError, type Bindings } from "./expression.js";
import type { CompiledRule } from "./policy.js";

export function holds({ when }: CompiledRule, bindings: Bindings): boolean {
  const result = when.evaluate(bindings);
  if (typeof result !== "boolean") throw new RuleError("its condition is not true or false");
  return result;
}

export function ruleFailure({ rule }: CompiledRule, subject: Subject | null, error: unknown): Problem {
  if (!(error instanceof RuleError)) throw error;
  return {
    rule: "rule-failed",
    subject,
    key: rule.id,
    cause: { type: "rule-failed", rule: rule.id, error: error.message },
    at: rule.path ? { path: rule.path, document: 0, keys: ["when"] } : fileLine(`rules/${rule.id}.yaml`),
  };
}

const timer = lazy(() => ({ script: new Script("work()"), context: createContext({}) }));

/** CEL has no cost limit of its own, and `vm` can stop a loop that never yields. Built-in rules need no watching. */
export function withinTime<Result>({ rule }: CompiledRule, work: () => Result): Result {
  if (!rule.path) return work();
  const { script, context } = timer();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: LIMITS["rule time"].most }) as Result;
  } catch (error) {
    if (valueAt(error, "code") !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new LimitError(pastLimit("rule time", `Rule ${rule.path}`));
  }
}
