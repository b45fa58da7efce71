import { placeOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { KeyPath } from "../../model/location.js";
import { listAt, recordAt, textAt, textsAt, valueAt } from "../../model/values.js";
import { nameMatcher } from "../../settings/patterns.js";
import type { Builder } from "../builder.js";
import type { ValuesSource } from "../deployment.js";
import { resolvePath } from "../paths.js";
import { setValue, valuesFile } from "../values.js";
import type { Part } from "./part.js";

/** `hidden` are value files that are not in this repository. */
export function helmValues(
  { layout }: Builder,
  { application, keys, source }: Part,
  folder: string | undefined,
): { values: ValuesSource[]; hidden: string[] } {
  const helm = recordAt(source, "helm");
  const at = (...rest: KeyPath): ValuesSource["at"] => placeOf(application, [...keys, "helm", ...rest]);
  const pathOf = (file: string): string | undefined =>
    /^(\$[\w-]+)?\//.test(file)
      ? resolvePath("", file.replace(/^[^/]*/, ""))
      : folder === undefined
        ? undefined
        : resolvePath(folder, file);
  const matching = (path: string | undefined): (string | undefined)[] =>
    path?.includes("*") ? layout.manifestFiles.filter(nameMatcher([path])) : [path];
  const files = textsAt(helm, "valueFiles").map((file) => ({
    file,
    found: matching(pathOf(file)).flatMap((path) => valuesFile(layout, path)),
  }));
  const inline = helm.valuesObject
    ? recordAt(helm, "valuesObject")
    : recordAt(parseYaml(textAt(helm, "values")).documents[0]?.value);
  const values = [
    ...files.flatMap(({ found }) => found),
    { values: inline, at: at(helm.valuesObject ? "valuesObject" : "values") },
  ];
  listAt(helm, "parameters").forEach((each, index) =>
    values.push(
      setValue(
        values,
        textAt(each, "name"),
        textAt(each, "value"),
        valueAt(each, "forceString") === true,
        at("parameters", index),
      ),
    ),
  );
  listAt(helm, "fileParameters").forEach((each, index) =>
    values.push(
      setValue(
        values,
        textAt(each, "name"),
        layout.texts([pathOf(textAt(each, "path")) ?? ""]).join(""),
        true,
        at("fileParameters", index),
      ),
    ),
  );
  return { values, hidden: files.filter(({ found }) => found.length === 0).map(({ file }) => file) };
}
