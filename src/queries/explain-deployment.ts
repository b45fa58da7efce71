import type { Deployment } from "../deploy/deployment.js";
import type { Tree } from "../tree/tree.js";
import { newCache } from "../review/cache.js";
import { baseConfigOf, stage } from "../review/stage.js";

/** Why each file with kagent objects is, or is not, deployed. Settings come from `base`. */
export function explainDeployment(tree: Tree, now: Date, base = tree): ReturnType<Deployment["explain"]> {
  const cache = newCache();
  return stage(undefined, tree, baseConfigOf(base, now, cache), { cache }).deployed.head?.explain() ?? [];
}
