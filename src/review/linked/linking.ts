import { isDeepStrictEqual } from "node:util";
import { deploy, type Deployed, type DeployOptions } from "../../deploy/deploy.js";
import type { Manifest } from "../../model/manifest.js";
import { DEFAULT_SETTINGS, type Settings } from "../../settings/settings.js";
import { withMounts } from "../../tree/mounts.js";
import type { Tree } from "../../tree/tree.js";
import { bearingOn, type Bearing } from "./bearing.js";
import { itemsOf, type AnyItem } from "./items.js";
import type { Link, Links } from "./links.js";
import { layoutSettingsOf, repositoriesOf } from "./summary.js";

/** One review's use of its linked repositories. It fills up as the review goes on. */
export interface Linking {
  readonly links: Links;
  /** In lower case. */
  readonly privateNames: ReadonlySet<string>;
  /** All of every link is wanted, whether or not it bears on the repository. */
  readonly isWhole?: boolean;
  readonly mounts: Set<Link>;
  readonly reads: Set<string>;
  /** Each environment that was modelled, by name, with all that is in it. */
  readonly environments: { readonly name: string; readonly all: ReadonlyMap<string, Manifest> }[];
}

/** Where the repository's settings say nothing of kagent, those of a repository that it depends on may. */
function installedAs(settings: Settings, { mounts, feeders }: Bearing): Settings {
  const isStated = ({ kagent }: Settings): boolean => !isDeepStrictEqual(kagent, DEFAULT_SETTINGS.kagent);
  const stated = mounts.filter((link) => feeders.has(link)).map(({ tree }) => layoutSettingsOf(tree));
  const lender = isStated(settings) ? undefined : stated.find(isStated);
  return lender ? { ...settings, kagent: lender.kagent } : settings;
}

function mountedBase({ latest }: Links, base: Tree, mounts: readonly Link[]): Tree {
  const known = latest.get(base);
  if (known?.mounts.length === mounts.length && known.mounts.every((link, index) => link === mounts[index]))
    return known.tree;
  // A tree of its own even with no mounts, since what it deploys is remembered by it.
  const joined = withMounts(base, mounts);
  const tree: Tree =
    joined === base ? { entries: base.entries, read: (entries) => base.read(entries) } : joined;
  latest.set(base, { mounts, tree });
  return tree;
}

/** Deploys both trees with those linked repositories that bear on them. Finding one may show that another does. */
export function deployLinked(
  base: Tree | undefined,
  head: Tree,
  options: DeployOptions,
  linking: Linking,
): { sides: Deployed[]; settings: Settings } {
  const { links } = linking;
  const deployWith = (mounts: readonly Link[]): Deployed[] =>
    deploy(base && mountedBase(links, base, mounts), withMounts(head, mounts), {
      ...options,
      repositories: { ...repositoriesOf(mounts, links.names, links.own), isWhole: linking.isWhole },
    });
  let unbuilt: AnyItem[] | undefined;
  const always = linking.isWhole ? [...links.readable.values()] : undefined;
  let mounts =
    always ??
    (base && links.latest.get(base)?.mounts) ??
    links.deployers.flatMap((name) => links.readable.get(name) ?? []);
  for (let round = 0; ; round += 1) {
    const sides = deployWith(mounts);
    const built = (tree: Tree): AnyItem[] =>
      deploy(undefined, tree, {
        ...options,
        buildsAll: true,
        repositories: repositoriesOf([], links.names, links.own),
      }).flatMap((side) => itemsOf(side, ""));
    if (sides.some(({ hasUnbuilt }) => hasUnbuilt)) unbuilt ??= (base ? [base, head] : [head]).flatMap(built);
    const bearing = bearingOn(links, sides, unbuilt ?? [], options.settings);
    // The first round is a guess. After it the set only grows, so this ends.
    const wanted = new Set(always ?? [...bearing.mounts, ...(round === 0 ? [] : mounts)]);
    if (wanted.size === mounts.length && mounts.every((link) => wanted.has(link))) {
      for (const link of mounts) linking.mounts.add(link);
      for (const key of bearing.reads) linking.reads.add(key);
      return { sides, settings: installedAs(options.settings, bearing) };
    }
    mounts = [...links.readable.values()].filter((link) => wanted.has(link));
  }
}
