import type * as z from "zod";
import type { Constraint, Doubt, ValueFormat, Violation } from "../../model/causes/admission.js";
import type { KeyPath } from "../../model/location.js";
import type { Fix } from "../../model/problem.js";
import { isRecord, type Fields } from "../../model/values.js";

/** One reason to refuse an object. */
export interface SchemaProblem {
  readonly keys: KeyPath;
  /** Part of the problem's key, so it stays the same however the violation is explained. */
  readonly category: "unknown" | "missing" | "type" | "enum" | "limit" | "rule";
  readonly violation: Violation;
  /** The other values that a rule compared it with. */
  readonly judgedBy?: readonly unknown[];
  /** The fields that an unknown one was meant to be. That they are missing is no problem of its own. */
  readonly standsFor?: readonly KeyPath[];
  readonly autofix?: Fix;
  /** Makes it a warning. */
  readonly doubt?: Doubt;
}

/** A rule over several fields. They have their defaults, and may be of any type. */
export type CrossFieldRule = (fields: Fields) => SchemaProblem[];

export function broken(keys: KeyPath, why: Constraint | Violation): SchemaProblem {
  return {
    keys,
    category: "rule",
    violation: typeof why === "string" ? { type: "constraint", name: why } : why,
  };
}

export function needed(key: string, why: Constraint | Violation): SchemaProblem {
  return { ...broken([key], why), category: "missing" };
}

export function bothSet(first: string, second: string): SchemaProblem {
  return broken([second], { type: "exclusive-fields", fields: [first, second] });
}

export function missingField(keys: KeyPath): SchemaProblem {
  return { keys, category: "missing", violation: { type: "missing-field" } };
}

export function wrongType(keys: KeyPath, expected: string): SchemaProblem {
  return { keys, category: "type", violation: { type: "wrong-type", expected } };
}

export function wrongFormat(keys: KeyPath, format: ValueFormat): SchemaProblem {
  return { keys, category: "limit", violation: { type: "wrong-format", format } };
}

export function unconfirmed(problem: SchemaProblem): SchemaProblem {
  return { ...problem, doubt: "unconfirmed" };
}

export function setTo(value: string | undefined): Pick<SchemaProblem, "autofix"> {
  return value === undefined ? {} : { autofix: { type: "set-value", value } };
}

/** For `regex` and `refine`: the issue's message carries the format's name. */
export function inFormat(format: ValueFormat): { error: ValueFormat } {
  return { error: format };
}

export function report(problems: readonly SchemaProblem[], context: z.RefinementCtx): void {
  for (const problem of problems)
    context.addIssue({ code: "custom", path: [...problem.keys], params: { problem } });
}

/** The rules run even when a field is invalid, so that one pass finds every problem. */
export function withRules<Schema extends z.ZodType<Fields>>(
  schema: Schema,
  ...rules: CrossFieldRule[]
): Schema {
  return schema.superRefine(
    (fields, context) => {
      for (const rule of rules) report(rule(fields), context);
    },
    { when: ({ value }) => isRecord(value) },
  );
}

export function exclusive(first: string, second: string): CrossFieldRule {
  return (fields) =>
    fields[first] !== undefined && fields[second] !== undefined ? [bothSet(first, second)] : [];
}
