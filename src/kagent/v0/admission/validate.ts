import type * as z from "zod";
import { count } from "../../../model/prose.js";
import { isRecord, valueAt } from "../../../model/values.js";
import type { Fault } from "./schema-problem.js";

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

function hasNull(value: unknown): boolean {
  return typeof value === "object" && (value === null || Object.values(value).some(hasNull));
}

export function faultsIn(schema: z.ZodType, body: unknown): Fault[] {
  return schema.safeParse(body).error?.issues.flatMap((issue) => faultsOf(issue, body)) ?? [];
}

function faultsOf(issue: z.core.$ZodIssue, body: unknown): Fault[] {
  const keys = issue.path.filter((key) => typeof key !== "symbol");
  if (issue.code === "custom" && issue.params) return [{ ...(issue.params.fault as Fault), keys }];
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => ({ is: "unknown", keys: [...keys, key] }));
  const value = valueAt(body, ...keys);
  if (typeof keys.at(-1) === "string" && value === undefined) return [{ is: "missing", keys }];
  if (issue.code === "invalid_type") {
    const expected = /^(int|number)$/.test(issue.expected) ? "integer" : issue.expected;
    return [{ is: "type", keys, expected: expected === "record" ? "object" : expected }];
  }
  if (issue.code === "invalid_value") return [{ is: "enum", keys, options: issue.values.map(String) }];
  return [{ is: "limit", keys, must: demandOf(issue) }];
}

function demandOf(issue: z.core.$ZodIssue): string {
  if (issue.code !== "too_big" && issue.code !== "too_small") return issue.message;
  const [side, limit] = issue.code === "too_big" ? ["most", issue.maximum] : ["least", issue.minimum];
  if (issue.origin === "array") return `have at ${side} ${count(Number(limit), "item")}`;
  if (issue.origin === "string") return `have at ${side} ${count(Number(limit), "character")}`;
  return `be at ${side} ${limit}`;
}
