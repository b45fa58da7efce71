import { parseYaml } from "../../manifests/parse.js";
import { textAt } from "../../model/values.js";
import type { Layout } from "../layout.js";
import { resolvePath } from "../paths.js";
import type { Patch } from "./fields.js";
import type { Kustomization } from "./kustomization.js";

/** Without the JSON patch operations on labels, which fail where the catalogue lacks a label that the chart has. */
export function withoutLabelEdits(layout: Layout, kustomization: Kustomization): Kustomization {
  const { folder, fields } = kustomization;
  const trimmed = (patch: Patch): Patch[] => {
    const text = patch.patch ?? layout.texts([resolvePath(folder, patch.path ?? "") ?? ""]).join("");
    const operations = parseYaml(text).documents[0]?.value;
    if (!Array.isArray(operations)) return [patch];
    const kept = operations.filter((each) => !/\/metadata\/labels(\/|$)/.test(textAt(each, "path")));
    return kept.length > 0 ? [{ ...patch, path: undefined, patch: JSON.stringify(kept) }] : [];
  };
  const [patches, patchesJson6902] = [fields.patches, fields.patchesJson6902].map((each) =>
    each?.flatMap(trimmed),
  );
  return { ...kustomization, fields: { ...fields, patches, patchesJson6902 } };
}
