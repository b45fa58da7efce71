import { placeOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { Place } from "../../model/problem.js";
import type { DependencySetting } from "../../model/setting.js";
import type { Subject } from "../../model/subject.js";
import { isRecord, textMapAt } from "../../model/values.js";
import type { Cluster } from "../cluster.js";
import { setting } from "./values.js";
import { settingsIn, TOP } from "./walk.js";

/** Without blank lines and comments. A `#` that touches its text may be code. */
function withoutComments(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => !/^\s*(#+( .*)?)?$/.test(line));
}

/** The settings in one file of a ConfigMap: its keys if it is YAML or JSON, or else all of it as one. */
export function fileSettings(name: string, text: string, at: Place): DependencySetting[] {
  const parsed = /\.(ya?ml|json)$/.test(name) ? parseYaml(text) : undefined;
  const [only, ...more] = parsed?.problems.length === 0 ? parsed.documents : [];
  if (isRecord(only?.value) && more.length === 0)
    return settingsIn({ kind: "", place: () => at }, only.value, TOP).map((each) => ({
      ...each,
      item: `${name}: ${each.item}`,
    }));
  const isTuning = (line: string): boolean => /^\s*log[._-]?(level|format)\s*[=:]\s*"?\w+"?$/i.test(line);
  return [
    setting(
      "file",
      name,
      withoutComments(text).filter((line) => !isTuning(line)),
      null,
      at,
    ),
  ];
}

/** What a ConfigMap holds, as files. Undefined when the repository does not have it. */
export function configFiles(cluster: Cluster, subject: Subject): DependencySetting[] | undefined {
  const object = cluster.objects.get(subject);
  return (
    object &&
    ["data", "binaryData"].flatMap((field) =>
      Object.entries(textMapAt(object.body, field)).flatMap(([name, text]) =>
        fileSettings(name, text, placeOf(object, [field, name])),
      ),
    )
  );
}
