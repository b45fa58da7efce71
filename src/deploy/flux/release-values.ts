import { placeOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { Manifest } from "../../model/manifest.js";
import { namesCredential } from "../../model/secrets.js";
import { listAt, recordAt, textAt, valueAt, type Fields } from "../../model/values.js";
import type { ValuesSource } from "../deployment.js";
import type { Scope } from "../unit.js";
import { keysOfSet, mergeSources, mergeValues, setValue } from "../values.js";

/** Whether Flux would write this path into a map or list that it still shares with the inline values. */
function isShared(earlier: Fields, inline: Fields, target: string): boolean {
  const merged = mergeValues(earlier, inline);
  return keysOfSet(target).some((_key, depth, keys) => {
    const above = keys.slice(0, depth);
    const own = valueAt(inline, ...above);
    return typeof own === "object" && own !== null && own === valueAt(merged, ...above);
  });
}

/**
 * Takes Flux's own steps. It merges the inline values before each `targetPath` and again at the end, so they win
 * unless the entry was written into them. `hidden` are the sources that we cannot or may not read.
 */
export function releaseValues(
  scope: Scope,
  release: Manifest,
): { values: ValuesSource[]; hidden: unknown[]; unseenValues: string[] } {
  const inline: ValuesSource[] = [
    { values: recordAt(release.body, "spec", "values"), at: placeOf(release, ["spec", "values"]) },
  ];
  const values: ValuesSource[] = [];
  const hidden: unknown[] = [];
  const unseenValues: string[] = [];
  for (const entry of listAt(release.body, "spec", "valuesFrom")) {
    const object = scope.find(textAt(entry, "kind"), release.namespace, textAt(entry, "name"));
    const [key, target] = [textAt(entry, "valuesKey") || "values.yaml", textAt(entry, "targetPath")];
    const own = mergeSources(inline);
    const shared = target !== "" && isShared(mergeSources(values), own, target);
    if (target) values.push(...inline.slice(0, 1));
    if (object?.kind !== "ConfigMap") {
      const content = ["data", "stringData"].map((field) => valueAt(object?.body, field, key));
      // A credential that is rotated gives nothing new.
      hidden.push(namesCredential(target) ? target : [entry, content]);
      unseenValues.push(target);
      continue;
    }
    const [text, at] = [textAt(object.body, "data", key), placeOf(object, ["data", key])];
    const into = shared ? inline : values;
    into.push(
      target
        ? setValue(into, target, text, valueAt(entry, "literal") === true, at)
        : { values: recordAt(parseYaml(text).documents[0]?.value), at },
    );
  }
  return { values: [...values, ...inline], hidden, unseenValues };
}
