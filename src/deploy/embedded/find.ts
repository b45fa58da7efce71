import type { KeyPath } from "../../model/location.js";
import { isRecord, type Fields } from "../../model/values.js";

/** An object inside another, or text that may be some. */
export interface Embedded {
  readonly keys: KeyPath;
  readonly value: Fields | string;
}

/** What stands under these describes or edits objects, and makes none. */
const MAKES_NOTHING =
  /^(metadata|status|patch(es.*)?|postRenderers|validate|mutate|match|exclude|healthChecks|ignoreDifferences)$/;
const MANIFEST_TEXT = /^[ \t{-]*"?apiVersion"?:/m;

/** Found by shape, since every chart and operator has its own key for them. */
export function embeddedIn(value: unknown, keys: KeyPath = []): Embedded[] {
  if (typeof value === "string")
    return value.includes("apiVersion") && MANIFEST_TEXT.test(value) ? [{ keys, value }] : [];
  if (Array.isArray(value)) return value.flatMap((item, index) => embeddedIn(item, [...keys, index]));
  if (!isRecord(value)) return [];
  const isObject =
    typeof value.apiVersion === "string" &&
    typeof value.kind === "string" &&
    (value.metadata ?? value.spec) !== undefined;
  if (isObject && keys.length > 0) return [{ keys, value }];
  return Object.entries(value).flatMap(([key, child]) =>
    MAKES_NOTHING.test(key) ? [] : embeddedIn(child, [...keys, key]),
  );
}
