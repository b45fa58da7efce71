import { inventoryOf } from "../kagent/inventory.js";
import type { Surroundings } from "../kagent/references/missing-target.js";
import { indexInventory, type InventoryIndex } from "../model/inventory-index.js";
import type { Problem } from "../model/problem.js";
import { settingsProblems } from "../policy/judge.js";
import type { Policy } from "../policy/policy.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigOf } from "./base-config.js";
import { newCache, type Cache } from "./cache.js";
import { modelTrees, type Modelled } from "./models.js";
import { surroundingsIn } from "./problems.js";

export interface InventoriedEnvironment extends Modelled {
  readonly inventory: InventoryIndex;
  readonly surroundings: Surroundings;
}

/** One tree, with no base to compare it with. */
export interface SingleTree {
  readonly policy: Policy;
  readonly environments: readonly InventoriedEnvironment[];
  /** What belongs to no one environment. */
  readonly problems: readonly Problem[];
  readonly cache: Cache;
}

/** The settings come from `base`, and `files` are read as manifests whatever their names. */
export function readTree(
  tree: Tree,
  now: Date,
  { base = tree, files }: { readonly base?: Tree; readonly files?: readonly string[] } = {},
): SingleTree {
  const cache = newCache();
  const config = baseConfigOf(base, now, cache);
  const { policy } = config;
  const { head } = modelTrees(undefined, tree, config, { cache, files });
  const surroundingsOf = surroundingsIn(head, policy);
  return {
    policy,
    cache,
    problems: [...settingsProblems(policy), ...(head.deployment?.problems ?? [])],
    environments: head.environments.map((each) => ({
      ...each,
      inventory: indexInventory(inventoryOf(each.model)),
      surroundings: surroundingsOf(each.environment),
    })),
  };
}
