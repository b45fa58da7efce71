import { LRUCache } from "lru-cache";
import type { BuildCache } from "../../deploy/cache.js";
import { compareText, memoize, memoizeWeakly, uniqueBy } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fingerprint } from "../../model/hash.js";
import { isSameRepository, type Organisation } from "../../settings/organisation.js";
import { withRepositoryNames, type Mount } from "../../tree/mounts.js";
import type { Tree } from "../../tree/tree.js";
import type { AnyItem } from "./items.js";
import { summarise, type Summary } from "./summary.js";

/** A linked repository that can be read. */
export interface Link extends Mount {
  readonly summary: Summary;
  /** Those that deploy it, directly or not. */
  readonly deployers: readonly string[];
}

export interface Held {
  readonly link: Link;
  readonly item: AnyItem;
}

/** What is known of some linked trees before any pull request is looked at. */
export interface Links {
  /** The reviewed repository's name. */
  readonly own?: string;
  readonly names: readonly string[];
  /** By name in lower case, in order. */
  readonly readable: ReadonlyMap<string, Link>;
  /** Why each of the others cannot be read. */
  readonly errors: ReadonlyMap<string, string>;
  /** Those that deploy the reviewed repository, directly or not. */
  readonly deployers: readonly string[];
  readonly offering: ReadonlyMap<string, readonly Held[]>;
  readonly needing: ReadonlyMap<string, readonly Held[]>;
  /** `hashKey`, remembered. */
  readonly hash: (key: string) => string;
  /** For a base: the links that last bore on it, and the tree that they make with it. */
  readonly latest: WeakMap<Tree, { readonly mounts: readonly Link[]; readonly tree: Tree }>;
}

export interface LinkCache {
  readonly links: LRUCache<string, Links>;
  readonly summaries: (tree: Tree) => LRUCache<string, Summary | InputError>;
  readonly idOf: (tree: Tree) => string;
}

const MOST_LINKED_ITEMS = 100_000;

export function newLinkCache(): LinkCache {
  let trees = 0;
  return {
    links: new LRUCache({
      max: 100,
      maxSize: MOST_LINKED_ITEMS,
      sizeCalculation: ({ readable }) =>
        Math.min(
          MOST_LINKED_ITEMS,
          [...readable.values()].reduce((sum, { summary }) => sum + summary.items.length, 1),
        ),
    }),
    // Alone and as it is deployed, each with and without the private ones.
    summaries: memoizeWeakly(() => new LRUCache({ max: 4 })),
    idOf: memoizeWeakly(() => String((trees += 1))),
  };
}

/** Short, since a review has many. Two keys with one hash only cause a needless re-evaluation. */
export function hashKey(key: string): string {
  return Buffer.from(fingerprint(key), "hex").toString("base64url", 0, 6);
}

function indexBy(links: Iterable<Link>, keysOf: (item: AnyItem) => readonly string[]): Map<string, Held[]> {
  const index = new Map<string, Held[]>();
  for (const link of links)
    for (const item of link.summary.items) {
      const held = { link, item };
      for (const key of keysOf(item)) {
        const others = index.get(key);
        if (others) others.push(held);
        else index.set(key, [held]);
      }
    }
  return index;
}

function readLinks({ repository: own, linked = [] }: Organisation, cache: BuildCache & LinkCache): Links {
  const names = linked.map(({ name }) => name);
  const all = [...names, ...(own === undefined ? [] : [own])].map((name) => name.toLowerCase()).sort();
  const errors = new Map<string, string>();
  function summaryOf(mount: Mount, deployers: readonly Mount[]): Summary[] {
    const known = cache.summaries(mount.tree);
    const key = [mount.name, all, deployers.map(({ name, tree }) => `${name} ${cache.idOf(tree)}`)].join(
      "\0",
    );
    let summary = known.get(key);
    try {
      summary ??= summarise(mount, deployers, all, cache);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      summary = error;
    }
    known.set(key, summary);
    if (!(summary instanceof InputError)) return [summary];
    errors.set(mount.name, withRepositoryNames(summary.message));
    return [];
  }
  const alone = linked.flatMap(({ name, tree, error = "No reason is known." }) => {
    if (!tree) errors.set(name, error);
    return tree ? summaryOf({ name, tree }, []).map((summary) => ({ name, tree, summary })) : [];
  });
  function deployersOf(name: string): Mount[] {
    const found = new Set([name.toLowerCase()]);
    for (const each of found)
      for (const other of alone)
        if (other.summary.deploys.includes(each)) found.add(other.name.toLowerCase());
    return alone.filter((other) => other.name !== name && found.has(other.name.toLowerCase()));
  }
  const links = alone.flatMap((link): Link[] => {
    const above = deployersOf(link.name);
    const deployers = above.map(({ name }) => name.toLowerCase());
    return (above.length > 0 ? summaryOf(link, above) : [link.summary]).map((summary) => ({
      ...link,
      summary,
      deployers,
    }));
  });
  return {
    own,
    names,
    readable: new Map(links.map((link) => [link.name.toLowerCase(), link])),
    errors,
    deployers: own === undefined ? [] : deployersOf(own).map(({ name }) => name.toLowerCase()),
    offering: indexBy(links, ({ offers, presence = [] }) => [...offers, ...presence]),
    needing: indexBy(links, ({ needs }) => needs),
    hash: memoize(hashKey),
    latest: new WeakMap(),
  };
}

/** Undefined when the repository stands alone. */
export function linksOf(
  { repository, linked = [] }: Organisation,
  cache: BuildCache & LinkCache,
): Links | undefined {
  const others = uniqueBy(linked, ({ name }) => name.toLowerCase())
    .filter(({ name }) => !isSameRepository(name, repository))
    .sort((a, b) => compareText(a.name, b.name));
  if (others.length === 0) return undefined;
  const key = JSON.stringify([
    repository,
    others.map(({ name, tree, error }) => [name, tree ? cache.idOf(tree) : error]),
  ]);
  const links = cache.links.get(key) ?? readLinks({ repository, linked: others }, cache);
  cache.links.set(key, links);
  return links;
}
