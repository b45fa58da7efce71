import { placeOfValue } from "../../../deploy/values.js";
import type { PitfallCause } from "../../../model/causes/pitfalls.js";
import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";
import type { Severity } from "../../../model/risk.js";
import { recordAt } from "../../../model/values.js";
import type { Shaped } from "../../chart/release.js";

/** The keys in the values that a dotted path means, where `*` is any key. One set to null counts. */
export function keysMatching(values: unknown, path: string): KeyPath[] {
  return path.split(".").reduce<KeyPath[]>(
    (found, wanted) =>
      found.flatMap((above) =>
        Object.keys(recordAt(values, ...above))
          .filter((key) => wanted === "*" || key === wanted)
          .map((key) => [...above, key]),
      ),
    [[]],
  );
}

/** A problem of one chart value, at the last file that writes it, even as null. */
export function valueProblem(
  { release }: Shaped,
  rule: string,
  keys: KeyPath,
  cause: PitfallCause,
  atMost?: Severity,
): Problem {
  const writers = release.values.filter(({ values }) =>
    Object.hasOwn(recordAt(values, ...keys.slice(0, -1)), keys.at(-1) ?? ""),
  );
  const writer = writers.at(-1)?.at;
  const place = placeOfValue(release, keys);
  const at = writer ? { ...writer, keys: [...writer.keys, ...keys], inputs: place.inputs } : place;
  return { rule, subject: null, key: keys.join("."), cause, at, atMost };
}
