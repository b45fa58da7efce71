import { asText, isRecord, recordAt, valueAt, type Fields } from "../../model/values.js";

export type Parameters = Readonly<Record<string, string>>;

export const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

export function mapText(value: unknown, change: (text: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapText(item, change)]));
  return typeof value === "string" ? change(value) : value;
}

export function parameterName(expression: string): string {
  return expression
    .replace(/^-|-$/g, "")
    .trim()
    .replace(/^index \.(\S+)\.segments (\d+)$/, "$1[$2]")
    .replace(/^\./, "");
}

/** A placeholder with no parameter stays. */
export function fill(template: unknown, parameters: Parameters): Fields {
  const lookUp = (all: string, expression: string): string =>
    asText(valueAt(parameters, parameterName(expression)) ?? all);
  return recordAt(mapText(template, (text) => text.replace(PLACEHOLDER, lookUp)));
}

/** Drops each field that Go takes as not set. `valuesObject` is raw text to it, so a `false` in there counts. */
export function withoutZeros(fields: Fields): Fields {
  const kept = Object.entries(fields).flatMap(([key, written]): [string, unknown][] => {
    if (key === "valuesObject") return written ? [[key, written]] : [];
    const value = isRecord(written) ? withoutZeros(written) : written;
    const isSet = value && (typeof value !== "object" || Object.keys(value).length > 0);
    return isSet ? [[key, value]] : [];
  });
  return Object.fromEntries(kept);
}
