import { deploy, type Deployed } from "../../deploy/deploy.js";
import type { BuildCache } from "../../deploy/cache.js";
import type { Repositories } from "../../deploy/workspace.js";
import { REVIEWED_KINDS } from "../../kagent/reviewed-kinds.js";
import { memoizeWeakly, unique } from "../../model/collections.js";
import { readOwnFile } from "../../settings/own-file.js";
import { DEFAULT_SETTINGS, Settings, SETTINGS_PATH } from "../../settings/settings.js";
import { memoryTree } from "../../tree/memory-tree.js";
import { mountedRoot, unmount, withMounts, type Mount } from "../../tree/mounts.js";
import type { Tree } from "../../tree/tree.js";
import { involves, itemsOf, rootsReadBy, type AnyItem } from "./items.js";
import { knownNamespaceKey } from "./keys.js";

/** What is remembered of a linked repository, to tell whether it bears on a review. */
export interface Summary {
  readonly items: readonly AnyItem[];
  /** The repositories whose files its sources take, in lower case. */
  readonly deploys: readonly string[];
  /** The words in the objects with which other repositories deploy it, among them any namespace that it is moved to. */
  readonly deployedWith: ReadonlySet<string>;
}

/** Only the keys that say where things are. */
export const layoutSettingsOf = memoizeWeakly((tree: Tree): Settings => {
  const written = tree.entries.has(SETTINGS_PATH)
    ? readOwnFile(tree, SETTINGS_PATH, Settings).value
    : undefined;
  const { kagent, charts, environments } = written ?? DEFAULT_SETTINGS;
  return { ...DEFAULT_SETTINGS, kagent, charts, environments };
});

/** `names` are all that deploy together, but for the reviewed one, which is `own`. */
export function repositoriesOf(
  mounts: readonly Mount[],
  names: readonly string[],
  own?: string,
): Repositories {
  const roots = new Map(
    [...names, ...mounts.map(({ name }) => name)].map((name) => [name.toLowerCase(), mountedRoot(name)]),
  );
  return {
    roots: own === undefined ? roots : roots.set(own.toLowerCase(), ""),
    settings: new Map(mounts.map(({ name, tree }) => [mountedRoot(name), layoutSettingsOf(tree)])),
  };
}

/** Some linked repositories by themselves. Everything is built, since any other may need it. */
export function deployApart(
  mounts: readonly Mount[],
  names: readonly string[],
  cache: BuildCache,
): Deployed[] {
  return deploy(undefined, withMounts(memoryTree({}), mounts), {
    kinds: REVIEWED_KINDS,
    settings: DEFAULT_SETTINGS,
    cache,
    repositories: repositoriesOf(mounts, names),
    buildsAll: true,
  });
}

export function nameAt(root: string): string {
  return unmount(root).repository?.toLowerCase() ?? "";
}

/** `deployers` are the repositories that deploy it, and so decide its namespaces and patches. */
export function summarise(
  mount: Mount,
  deployers: readonly Mount[],
  names: readonly string[],
  cache: BuildCache,
): Summary {
  const root = mountedRoot(mount.name);
  const sides = deployApart([mount, ...deployers], names, cache);
  const units = sides.flatMap(({ scan }) => scan.units);
  const namespaces =
    deployers.length > 0
      ? sides.flatMap(({ scan }) =>
          scan.reached.filter(({ unit }) => involves(unit, root)).map(({ object }) => object.namespace),
        )
      : sides.flatMap((side) => [...side.namespaces()]);
  const given = units
    .filter((unit) => rootsReadBy(unit).includes(root))
    .map(({ deployer, lookups = [] }) => [deployer?.body.spec, lookups.map(({ found }) => found?.body.data)]);
  return {
    items: [
      ...sides.flatMap((side) => itemsOf(side, root)),
      { offers: unique(namespaces).map(knownNamespaceKey), needs: [] },
    ],
    deploys: unique(units.filter((unit) => involves(unit, root)).flatMap(rootsReadBy)).map(nameAt),
    deployedWith: new Set(
      JSON.stringify(given)
        .replaceAll("\\n", " ")
        .match(/[a-z\d-]+/g),
    ),
  };
}
