import type { Deployed } from "../deploy/deploy.js";
import { releaseFromSettings } from "../deploy/environments.js";
import { isDeployer, repositoriesOf } from "../deploy/deployers.js";
import { repositoryAt } from "../deploy/repositories.js";
import { unique } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { canonical } from "../model/hash.js";
import type { Manifest } from "../model/manifest.js";
import { textAt } from "../model/values.js";
import { isToolListPath, serverOfList } from "../settings/tool-lists.js";
import { mountedRoot } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";
import { contentKey, layoutKey, usersKey } from "./linked/bearing.js";
import { rootsReadBy, unitItems } from "./linked/items.js";
import {
  ALWAYS,
  itemOf,
  knownNamespaceKey,
  nameKey,
  releaseItem,
  selectorOf,
  SELECTORS,
  type Item,
} from "./linked/keys.js";
import { hashKey } from "./linked/links.js";
import { deployApart, layoutSettingsOf } from "./linked/summary.js";

/** Something that a tree has, as text, and the keys that are hit when it comes or goes. */
type Fact = readonly [text: string, keys: readonly string[]];

/** No program reads these, unless a build names one. */
const PROSE = /(\.(md|png|jpe?g|svg)|(^|\/)(LICENSE|README|CODEOWNERS))$/;

function keysOf({ offers, needs }: Item): string[] {
  return [...offers, ...needs.map(usersKey)];
}

function factsOf(name: string, { scan, partition, namespaces }: Deployed): Fact[] {
  const { workspace, reached, unreached, units } = scan;
  const ofObject = (object: Manifest, where: unknown): Fact[] => {
    const { kind, namespace, body, origin, substituted, applyMode } = object;
    const [item, selector] = [itemOf(object), selectorOf(object)];
    const id = canonical([where, origin.path, kind, namespace, object.name]);
    return [
      [id + canonical([body, substituted, applyMode]), keysOf(item)],
      [id, item.presence],
      [`${id} chooses ${canonical(selector)}`, selector ? [SELECTORS] : []],
    ];
  };
  const release = releaseFromSettings(workspace);
  return [
    ...reached.flatMap(({ object, unit }) =>
      ofObject(object, [unit.id, partition.environmentOf(unit, object.origin.path)]),
    ),
    // Another repository's source may deploy these.
    ...unreached.flatMap(({ object }) => ofObject(object, "unreached")),
    ...workspace.layout
      .allManifests()
      .filter(({ namespace }) => namespace)
      .flatMap((object) => ofObject(object, "written")),
    ...units.flatMap((unit): Fact[] => {
      const { id, deployer, lookups = [], releases, cluster } = unit;
      const where = [id, cluster, partition.environmentOf(unit, deployer?.origin.path ?? "")];
      const items = unitItems(unit);
      // What it deploys from another repository is not in view, and may be anything.
      const isAcross = rootsReadBy(unit).length > 0;
      if (!isAcross && items.length === 0) return [];
      const given = isAcross ? [deployer?.body, lookups.map(({ found }) => found?.body), unit.pin] : items;
      return [
        [canonical([where, releases, given]), [...(isAcross ? [ALWAYS] : []), ...items.flatMap(keysOf)]],
      ];
    }),
    [`release ${canonical(release)}`, release ? keysOf(releaseItem(release)) : []],
    [`environments ${canonical(partition.names)}`, [layoutKey(name)]],
    ...[...namespaces()].map((each): Fact => [`namespace ${each}`, [knownNamespaceKey(each)]]),
  ];
}

function urlsIn(object: Manifest): string[] {
  if (object.kind === "GitRepository") return [textAt(object.body, "spec", "url")];
  if (object.kind === "FluxInstance") return [textAt(object.body, "spec", "sync", "url")];
  return isDeployer(object) ? repositoriesOf(object) : [];
}

/** Which repositories are linked is not known here, so it is read both as if none were, and as if all that it names were. */
function readingsOf(name: string, tree: Tree, cache: Cache): Deployed[] {
  const alone = deployApart([{ name, tree }], [], cache);
  const named = alone
    .flatMap(({ scan }) =>
      scan.units.flatMap(({ objects, deployer }) => [...objects, ...(deployer ? [deployer] : [])]),
    )
    .flatMap(urlsIn)
    .flatMap((url) => repositoryAt(url) ?? [])
    .filter((other) => other !== name.toLowerCase());
  return named.length > 0 ? [...alone, ...deployApart([{ name, tree }], unique(named), cache)] : alone;
}

/** What a push to a linked repository changes. It can alter a review only if that shares one with `Review.reads`. */
export function changedKeys(
  name: string,
  before: Tree,
  after: Tree,
  cache: Cache,
): readonly string[] | "everything" {
  const edited = unique([...before.entries.keys(), ...after.entries.keys()]).filter((path) => {
    const [was, is] = [before.entries.get(path), after.entries.get(path)];
    return was?.id !== is?.id || was?.type !== is?.type;
  });
  if (edited.length === 0) return [];
  if (canonical(layoutSettingsOf(before)) !== canonical(layoutSettingsOf(after))) return "everything";
  let sides: Deployed[][];
  try {
    sides = [before, after].map((tree) => readingsOf(name, tree, cache));
  } catch (error) {
    if (error instanceof InputError) return "everything";
    throw error;
  }
  const [old = new Map<string, readonly string[]>(), now = old] = sides.map(
    (readings) =>
      new Map(
        readings.flatMap((each, index) =>
          factsOf(name, each).map(([text, keys]) => [`${index} ${text}`, keys] as const),
        ),
      ),
  );
  const onlyIn = (facts: typeof old, others: typeof old): string[] =>
    [...facts].flatMap(([text, keys]) => (others.has(text) ? [] : keys));
  const built = new Set(sides.flat().flatMap(({ scan }) => scan.units.flatMap(({ files }) => files)));
  const isContent = edited.some((path) => !PROSE.test(path) || built.has(`${mountedRoot(name)}/${path}`));
  // Whoever uses a server reads its saved list.
  const listed = edited.filter(isToolListPath).map((path) => {
    const [namespace = "", server = ""] = serverOfList(path).split("/");
    return nameKey(namespace, server);
  });
  return unique([
    ...onlyIn(old, now),
    ...onlyIn(now, old),
    ...listed,
    ...(isContent ? [contentKey(name)] : []),
  ])
    .map(hashKey)
    .sort();
}
