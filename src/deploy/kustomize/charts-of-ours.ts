import { manifestsOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import { textAt } from "../../model/values.js";
import type { Builder } from "../builder.js";
import { isEditionOf } from "../deployers.js";
import { resolvePath } from "../paths.js";
import type { Followed } from "./follow.js";
import type { Kustomization } from "./kustomization.js";

/** Whether an edit is meant for an object of ours that is not in view, and so may come from a chart. */
function editsUnseen(builder: Builder, followed: Followed): boolean {
  const { top, objects } = followed;
  if (!builder.mentionsOurs(top)) return false;
  if (!builder.yieldsOurs(followed)) return true;
  const { patches = [], patchesJson6902 = [] } = top.fields;
  const targets = [...patches, ...patchesJson6902].flatMap(({ target, patch, path }) => {
    if (target) return { kind: textAt(target, "kind"), name: textAt(target, "name") };
    const text = patch ?? builder.layout.texts([resolvePath(top.folder, path ?? "") ?? ""]).join("");
    return manifestsOf(parseYaml(text), "");
  });
  return targets.some(
    ({ kind, name }) =>
      builder.kinds.ourKinds.includes(kind) &&
      !objects.some((object) => object.kind === kind && object.name === name),
  );
}

/** The entries of `helmCharts` with a sign that they make objects of ours. Any other is compared as a release. */
export function chartsOfOurs(builder: Builder, followed: Followed): Kustomization["helmCharts"] {
  const { chartName } = builder.kinds;
  return followed.top.helmCharts.filter(({ entry }) => {
    const [name, repository] = [textAt(entry, "name"), textAt(entry, "repo")];
    if (!repository) return !isEditionOf(chartName, name);
    if (isEditionOf(chartName, name) || name.endsWith("-crds")) return false;
    const isNamedSo =
      /\bagents\b/.test(name) || (/\bagent\b/.test(name) && (repository + name).includes(chartName));
    return isNamedSo || editsUnseen(builder, followed);
  });
}
