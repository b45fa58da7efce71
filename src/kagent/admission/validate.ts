import type * as z from "zod";
import type { ValueFormat } from "../../model/causes/admission.js";
import type { KeyPath } from "../../model/location.js";
import { nearest } from "../../model/nearest.js";
import { masked } from "../../model/secrets.js";
import { asText, hasNull, isRecord, valueAt } from "../../model/values.js";
import { missingField, setTo, wrongFormat, wrongType, type SchemaProblem } from "./schema-problem.js";

/** `kubectl apply` leaves out a null field, but sends a null list item. */
export function withoutNulls(value: unknown): unknown {
  if (!hasNull(value)) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item !== null)
      .map(([key, item]) => [key, withoutNulls(item)]),
  );
}

const ANY_FORMAT = { error: (): ValueFormat => "kubernetes" };

export function schemaProblems(schema: z.ZodType, body: unknown): SchemaProblem[] {
  // zod is a fifth quicker without options, and nearly every object is valid.
  if (schema.safeParse(body).success) return [];
  return schema.safeParse(body, ANY_FORMAT).error?.issues.flatMap((issue) => problemsOf(issue, body)) ?? [];
}

function problemsOf(issue: z.core.$ZodIssue, body: unknown): SchemaProblem[] {
  const keys = issue.path.filter((key) => typeof key !== "symbol");
  if (issue.code === "custom" && issue.params) return [{ ...(issue.params.problem as SchemaProblem), keys }];
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => ({
      keys: [...keys, key],
      category: "unknown",
      violation: { type: "unknown-field" },
    }));
  const value = valueAt(body, ...keys);
  if (typeof keys.at(-1) === "string" && value === undefined) return [missingField(keys)];
  if (issue.code === "invalid_type") {
    const expected = /^(int|number)$/.test(issue.expected) ? "integer" : issue.expected;
    return [wrongType(keys, expected === "record" ? "object" : expected)];
  }
  if (issue.code === "invalid_value") return [notInEnum(keys, value, issue.values.map(String))];
  if (issue.code === "too_big") return [outOfRange(keys, "most", issue.maximum, issue.origin)];
  if (issue.code === "too_small") return [outOfRange(keys, "least", issue.minimum, issue.origin)];
  return [wrongFormat(keys, issue.message as ValueFormat)];
}

function notInEnum(keys: KeyPath, value: unknown, options: readonly string[]): SchemaProblem {
  const meant = nearest(asText(value), options, Math.min(2, Math.floor(asText(value).length / 4)));
  const violation = { type: "not-in-enum", value: asText(masked(value, keys)), options, meant } as const;
  return { keys, category: "enum", violation, ...setTo(meant) };
}

function outOfRange(
  keys: KeyPath,
  side: "least" | "most",
  limit: number | bigint,
  of: string,
): SchemaProblem {
  const unit = of === "array" ? "item" : of === "string" ? "character" : undefined;
  return { keys, category: "limit", violation: { type: "out-of-range", side, limit: Number(limit), unit } };
}
