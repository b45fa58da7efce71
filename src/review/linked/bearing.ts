import type { Deployed } from "../../deploy/deploy.js";
import { isKagent } from "../../kagent/kinds.js";
import { groupBy, lazy } from "../../model/collections.js";
import { nameMatcher } from "../../settings/patterns.js";
import type { Settings } from "../../settings/settings.js";
import { involves, itemsOf, rootsReadBy, type AnyItem } from "./items.js";
import { ALWAYS, itemOf, namespaceKey, SELECTORS } from "./keys.js";
import type { Link, Links } from "./links.js";
import { nameAt } from "./summary.js";

/** The linked repositories that feed or use what the reviewed one has, and the keys by which that was found out. */
export interface Bearing {
  readonly mounts: readonly Link[];
  /** Those that the reviewed repository depends on. */
  readonly feeders: ReadonlySet<Link>;
  readonly reads: readonly string[];
}

/** Read by those whose objects would be used by one that needs `key`. */
export function usersKey(key: string): string {
  return `users ${key}`;
}

/** Read by those that any of a repository's files may bear on. */
export function contentKey(name: string): string {
  return `content ${name.toLowerCase()}`;
}

/** Read by those that its environments bear on. */
export function layoutKey(name: string): string {
  return `layout ${name.toLowerCase()}`;
}

/** What nothing deploys is reviewed too, when it is edited. */
function ownItems(side: Deployed): AnyItem[] {
  const loose = side.scan.unreached.filter(({ object, unit }) => isKagent(object) && involves(unit, ""));
  return [...itemsOf(side, ""), ...loose.map(({ object }) => itemOf(object))];
}

/** `unbuilt` is what the reviewed repository makes, but no object in `sides` needs. */
export function bearingOn(
  links: Links,
  sides: readonly Deployed[],
  unbuilt: readonly AnyItem[],
  { owners }: Settings,
): Bearing {
  const bySide = sides.map(ownItems);
  const own = new Set([...bySide.flat(), ...unbuilt]);
  const [kept, feeders] = [new Set<Link>(), new Set<Link>()];
  const keep = (name: string): void => {
    const link = links.readable.get(name);
    if (link) kept.add(link);
  };
  links.deployers.forEach(keep);
  kept.forEach((link) => feeders.add(link));
  for (const { scan } of sides)
    for (const unit of scan.units)
      if (unit.deployer && involves(unit, "")) rootsReadBy(unit).map(nameAt).forEach(keep);

  const used = new Set<string>();
  for (const { offers } of own) for (const key of offers) used.add(key);
  const users = new Set<AnyItem>();
  for (const key of used)
    for (const { link, item } of links.needing.get(key) ?? []) {
      kept.add(link);
      if (!users.has(item)) for (const offer of item.offers) used.add(offer);
      users.add(item);
    }

  const isRoot = ({ needs, offers }: AnyItem): boolean =>
    needs.includes(ALWAYS) || needs.includes(SELECTORS) || offers.includes(ALWAYS) || offers.length === 0;
  const waiting = groupBy(
    [...own]
      .filter((item) => !isRoot(item) || !item.namespaces)
      .flatMap((item) => item.offers.map((key) => ({ key, item }))),
    ({ key }) => key,
  );
  const offeredOn = lazy(() => bySide.map((items) => new Set(items.flatMap(({ offers }) => offers))));
  const [needed, reached, namespaces] = [new Set<string>(), new Set<AnyItem>(), new Set<string>()];
  const queue: string[] = [];
  const need = (key: string): void => {
    if (needed.size < needed.add(key).size) queue.push(key);
  };
  function reach(item: AnyItem): void {
    if (reached.size === reached.add(item).size) return;
    item.needs.forEach(need);
    for (const name of item.namespaces ?? []) namespaces.add(name);
    for (const [key, near] of item.references ?? [])
      if (!links.offering.has(key) && !offeredOn().every((keys) => keys.has(key))) near.forEach(need);
  }
  function follow(isFeeding: boolean): void {
    for (let key = queue.pop(); key !== undefined; key = queue.pop()) {
      for (const { item } of waiting.get(key) ?? []) reach(item);
      for (const { link, item } of links.offering.get(key) ?? []) {
        kept.add(link);
        if (isFeeding) feeders.add(link);
        // A near miss is only named.
        if (item.offers.includes(key)) reach(item);
      }
    }
  }
  need(ALWAYS);
  for (const { scan } of sides) need(namespaceKey(scan.workspace.settings.kagent.namespace));
  for (const item of own) if (isRoot(item)) reach(item);
  follow(true);
  users.forEach(reach);
  follow(false);
  // Nothing refers to an owned server that is used under another name, and its owners must still be asked.
  const isOwned = nameMatcher(Object.keys(owners));
  for (const { leadsTo } of Object.keys(owners).length > 0 ? reached : []) {
    if (!leadsTo || needed.has(leadsTo.key)) continue;
    needed.add(leadsTo.key);
    for (const { link, item } of links.offering.get(leadsTo.key) ?? [])
      if (item.leadsTo && isOwned(item.leadsTo.subject)) kept.add(link);
  }
  for (const { deployers } of kept) deployers.forEach(keep);

  const all = [...links.readable.values()];
  // What another repository deploys may land anywhere, under any name, so its own keys do not tell.
  const isMoved = (link: Link): boolean =>
    kept.has(link) || [...namespaces].some((name) => link.summary.deployedWith.has(name));
  const deployedByOwn = sides.flatMap(({ scan }) =>
    scan.units.filter((unit) => unit.deployer && involves(unit, "")).flatMap(rootsReadBy),
  );
  return {
    mounts: all.filter((link) => kept.has(link)),
    feeders,
    reads: [
      ...needed,
      ...[...used].map(usersKey),
      ...[...kept].map(({ name }) => layoutKey(name)),
      ...all.filter((link) => link.deployers.length > 0 && isMoved(link)).map(({ name }) => contentKey(name)),
      ...[...deployedByOwn.map(nameAt), ...links.errors.keys()].map(contentKey),
    ],
  };
}
