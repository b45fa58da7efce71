import { inventoryOf } from "../kagent/inventory.js";
import type { Surroundings } from "../kagent/references/missing-target.js";
import { unique } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { indexInventory, type InventoryIndex } from "../model/inventory-index.js";
import type { Problem } from "../model/problem.js";
import { settingsProblems } from "../policy/judge.js";
import type { Policy } from "../policy/policy.js";
import type { Organisation } from "../settings/organisation.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigsOf, type BaseConfig } from "./base-config.js";
import { newCache, type Cache } from "./cache.js";
import { refusalFor } from "./invalid-policy.js";
import type { Linking } from "./linked/linking.js";
import { openLinkingOf, withLinkedFiles } from "./linked/together.js";
import { unreadableLinks } from "./linked/unreadable.js";
import { modelTrees, type Modelled } from "./models.js";
import { surroundingsIn } from "./problems.js";

export interface InventoriedEnvironment extends Modelled {
  readonly inventory: InventoryIndex;
  readonly surroundings: Surroundings;
}

/** One tree, with no base to compare it with. */
export interface SingleTree {
  /** With the files of the linked repositories that bear on it. */
  readonly tree: Tree;
  readonly policy: Policy;
  readonly environments: readonly InventoriedEnvironment[];
  /** What belongs to no one environment. */
  readonly problems: readonly Problem[];
  readonly cache: Cache;
}

interface ReadOptions {
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
  readonly linking?: Linking;
  readonly cache: Cache;
}

export function readTreeUnder(
  config: BaseConfig,
  tree: Tree,
  { files, cache, linking }: ReadOptions,
): SingleTree {
  const { policy } = config;
  const { head } = modelTrees(undefined, tree, config, { cache, files }, linking);
  const surroundingsOf = surroundingsIn(head, policy);
  return {
    tree: withLinkedFiles(tree, linking),
    policy,
    cache,
    problems: [
      ...settingsProblems(policy),
      ...(head.deployment?.problems ?? []),
      ...(linking ? unreadableLinks(linking, tree, tree) : []),
    ],
    environments: head.environments.map((each) => ({
      ...each,
      inventory: indexInventory(inventoryOf(each.model)),
      surroundings: surroundingsOf(each.environment),
    })),
  };
}

/** Under the repository's own settings alone. */
export function readTree(tree: Tree, now: Date): SingleTree {
  const cache = newCache();
  return readTreeUnder(baseConfigsOf(tree, {}, now, cache).own, tree, { cache });
}

/**
 * The settings come from `base`. Under a policy the tree is read with its floor, which a repository cannot use to hide
 * anything, and again with the repository's settings, which may be stricter. Private linked repositories are left out.
 */
export function readingsOf(
  tree: Tree,
  now: Date,
  {
    base = tree,
    isWhole,
    ...organisation
  }: Organisation & Pick<Linking, "isWhole"> & { readonly base?: Tree },
): SingleTree[] {
  const cache = newCache();
  const configs = baseConfigsOf(base, organisation, now, cache);
  const [refusal] = refusalFor(organisation, configs)?.findings ?? [];
  if (refusal) throw new InputError(refusal.message);
  return unique([configs.floor, configs.own]).map((config) => {
    const linking = openLinkingOf(organisation, cache);
    return readTreeUnder(config, tree, { cache, linking: linking && { ...linking, isWhole } });
  });
}
