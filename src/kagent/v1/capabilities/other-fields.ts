import { setting } from "../../../cluster/settings/values.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { KeyPath } from "../../../model/location.js";
import { masked } from "../../../model/secrets.js";
import type { DependencySetting } from "../../../model/setting.js";
import { asText, valueAt } from "../../../model/values.js";
import type { Read } from "../read/read.js";

function leaves(
  value: unknown,
  keys: KeyPath,
  consumed: ReadonlySet<string>,
  labels: ReadonlyMap<string, string>,
  item: string,
): [string, KeyPath, unknown][] {
  if (value === null || value === undefined || consumed.has(keys.join("\0"))) return [];
  if (typeof value !== "object" || keys.at(-1) === "outputSchema") return [[item, keys, value]];
  return Object.entries(value).flatMap(([name, child]) => {
    const below = [...keys, Array.isArray(value) ? Number(name) : name];
    return leaves(
      child,
      below,
      consumed,
      labels,
      Array.isArray(value) ? `${item}[${labels.get(below.join("\0")) ?? name}]` : `${item}.${name}`,
    );
  });
}

/** The fields of a template, Harness or policy that no reader consumed, as settings of an Agent that uses it. */
export function otherFields(
  { object, trail }: Read<unknown>,
  root: KeyPath,
  prefix: string,
): DependencySetting[] {
  const consumed = new Set(trail.consumed.map((keys) => keys.join("\0")));
  const labels = new Map(trail.labelled.map(({ keys, name }) => [keys.join("\0"), name]));
  return leaves(valueAt(object.body, ...root), root, consumed, labels, prefix).map(([item, keys, value]) => {
    const shown = masked(value, keys);
    return {
      ...setting(
        "field",
        item,
        value,
        typeof shown === "object" ? null : asText(shown),
        placeOf(object, keys),
      ),
      routine: true,
    };
  });
}
