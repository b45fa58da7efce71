import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { isRecord, valueAt, type Fields } from "../model/values.js";
import type { ChartRelease } from "./deployment.js";

/** As Helm merges: maps merge, and all else is replaced. A null stays, to delete a default later. */
export function mergeValues(weaker: Fields, stronger: Fields): Fields {
  const merged = Object.entries(stronger).map(([key, value]): [string, unknown] => {
    const under = valueAt(weaker, key);
    return [key, isRecord(under) && isRecord(value) ? mergeValues(under, value) : value];
  });
  return Object.fromEntries([...Object.entries(weaker), ...merged]);
}

/** Where a value is set. One that is left to default is the version's doing. */
export function placeOfValue({ values, versionAt }: ChartRelease, keys: KeyPath): Place {
  const source = values.findLast((each) => valueAt(each.values, ...keys) !== undefined);
  return source ? { ...source.at, keys: [...source.at.keys, ...keys] } : versionAt;
}
