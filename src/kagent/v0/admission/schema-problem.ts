import type * as z from "zod";
import type { KeyPath } from "../../../model/location.js";
import type { Fix } from "../../../model/problem.js";
import type { Prose } from "../../../model/prose.js";
import { isRecord, type Fields } from "../../../model/values.js";

export interface Advice {
  /** What is wrong, as a clause with no full stop. */
  readonly says: Prose;
  readonly fix: Prose;
  readonly autofix?: Fix;
}

/** One reason to refuse an object. */
export type Fault = { readonly keys: KeyPath } & (
  | { readonly is: "unknown"; readonly known?: readonly string[] }
  | { readonly is: "missing"; readonly advice?: Advice }
  | { readonly is: "type"; readonly expected: string }
  | { readonly is: "enum"; readonly options: readonly string[] }
  | { readonly is: "limit"; readonly must: Prose }
  /** `judgedBy` holds the other values that the rule compared it with. */
  | ({ readonly is: "rule"; readonly judgedBy?: readonly unknown[] } & Advice)
);

/** A rule over several fields. They have their defaults, and may be of any type. */
export type CrossFieldRule = (fields: Fields) => Fault[];

export function broken(keys: KeyPath, says: Prose, fix: Prose): Fault {
  return { is: "rule", keys, says, fix };
}

export function needed(key: string, says: Prose, fix: Prose): Fault {
  return { is: "missing", keys: [key], advice: { says, fix } };
}

export function report(faults: readonly Fault[], context: z.RefinementCtx): void {
  for (const fault of faults) context.addIssue({ code: "custom", path: [...fault.keys], params: { fault } });
}

/** The rules run even when a field is invalid, so that one pass finds every fault. */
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
    fields[first] !== undefined && fields[second] !== undefined
      ? [broken([second], `\`${first}\` and \`${second}\` are both set`, "Keep one of them.")]
      : [];
}
