import { describeFileStatus } from "../describe/file-status.js";
import type { Prose } from "../model/prose.js";
import { baseConfigsOf } from "../review/base-config.js";
import { newCache } from "../review/cache.js";
import { modelTrees } from "../review/models.js";
import type { Tree } from "../tree/tree.js";

/** Why each file with kagent objects is, or is not, deployed. Settings come from `base`. */
export function explainDeployment(tree: Tree, now: Date, base = tree): { path: string; reason: Prose }[] {
  const cache = newCache();
  const statuses =
    modelTrees(undefined, tree, baseConfigsOf(base, {}, now, cache).own, {
      cache,
    }).head.deployment?.explain() ?? [];
  return statuses.map((status) => ({ path: status.path, reason: describeFileStatus(status) }));
}
