import picomatch from "picomatch";
import { placeOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { KeyPath } from "../../model/location.js";
import { listAt, recordAt, textAt, textsAt, valueAt } from "../../model/values.js";
import { rootOf } from "../../tree/mounts.js";
import type { Builder } from "../builder.js";
import type { ValuesSource } from "../deployment.js";
import { pathInside, resolvePath } from "../paths.js";
import { setValue, valuesFile } from "../values.js";
import { withBuildVariables } from "./build-variables.js";
import type { Part } from "./part.js";

/** `hidden` are value files that are not in this repository. */
export function helmValues(
  { layout }: Builder,
  part: Part,
  folder: string | undefined,
): { values: ValuesSource[]; hidden: string[] } {
  const { application, keys, source, lenders, lenderRoots } = part;
  const helm = recordAt(source, "helm");
  const at = (...rest: KeyPath): ValuesSource["at"] => placeOf(application, [...keys, "helm", ...rest]);
  const lenderOf = (file: string): string => /^\$([^/]+)\//.exec(file)?.[1] ?? "";
  const isLent = (file: string): boolean => lenders.has(lenderOf(file));
  const pathOf = (written: string): string | undefined => {
    const file = withBuildVariables(part, isLent(written) ? written.replace(/^[^/]*/, "") : written);
    if (file.startsWith("/"))
      return resolvePath(
        lenderRoots.get(lenderOf(written)) ?? rootOf(folder ?? application.origin.path),
        file,
      );
    return folder === undefined ? undefined : resolvePath(folder, file);
  };
  const isSkipped = (file: string): boolean =>
    helm.ignoreMissingValueFiles === true &&
    folder !== undefined &&
    !isLent(file) &&
    !/:\/\/|\{\{/.test(file);
  const matching = (path: string | undefined): (string | undefined)[] =>
    path && /[*?[]/.test(path) && !layout.isFile(path)
      ? layout.manifestFiles
          .filter(
            (file) =>
              rootOf(file) === rootOf(path) &&
              picomatch.isMatch(pathInside(file), pathInside(path), { dot: true }),
          )
          .sort()
      : [path];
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
        withBuildVariables(part, textAt(each, "value")),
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
  return {
    values,
    hidden: files.filter(({ file, found }) => found.length === 0 && !isSkipped(file)).map(({ file }) => file),
  };
}
