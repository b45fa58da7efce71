import type { Deployed } from "../../deploy/deploy.js";
import { releaseFromSettings } from "../../deploy/environments.js";
import type { Unit } from "../../deploy/unit.js";
import { isKagent } from "../../kagent/kinds.js";
import { rootOf } from "../../tree/mounts.js";
import {
  ALWAYS,
  itemOf,
  lookupKeys,
  releaseItem,
  selectorOf,
  SELECTORS,
  type Item,
  type ObjectItem,
} from "./keys.js";

export type AnyItem = Item & Partial<ObjectItem>;

/** Whether the repository at `root` deploys it, or holds its files or its values. */
export function involves({ home, path, lentBy }: Unit, root: string): boolean {
  return (
    rootOf(home) === root || (path !== undefined && rootOf(path) === root) || lentBy?.includes(root) === true
  );
}

/** The other repositories whose files a unit takes. */
export function rootsReadBy({ root, lentBy = [], deployer }: Unit): string[] {
  if (!deployer) return [];
  return [root ?? [], lentBy].flat().filter((each) => each !== rootOf(deployer.origin.path));
}

/** What a unit has besides its objects: its releases, what its deployer looks up elsewhere, and what it may hide. */
export function unitItems({ objects, releases, lookups = [], deployer, failed, templates }: Unit): Item[] {
  const items = releases.map(releaseItem);
  const outside = lookups.filter(({ found, name }) =>
    found ? rootOf(found.origin.path) !== rootOf(deployer?.origin.path ?? "") : name !== "flux-system",
  );
  if (outside.length > 0)
    items.push({
      offers: releases.length > 0 ? [ALWAYS] : objects.flatMap((object) => itemOf(object).offers),
      needs: outside.flatMap(({ namespace, name }) => lookupKeys(namespace, name)),
    });
  if (failed.length > 0 && (templates.length > 0 || objects.some(isKagent)))
    items.push({ offers: [], needs: [ALWAYS] });
  return items;
}

/** All that one repository deploys, or that is deployed from it. */
export function itemsOf({ scan: { reached, units, workspace } }: Deployed, root: string): AnyItem[] {
  const items: AnyItem[] = [];
  for (const { object, unit } of reached) {
    if (!involves(unit, root)) continue;
    items.push(itemOf(object));
    if (selectorOf(object)) items.push({ offers: [SELECTORS], needs: [] });
  }
  for (const unit of units)
    if ((unit.deployer ?? unit.path ?? unit.followed) !== undefined && involves(unit, root))
      items.push(...unitItems(unit));
  const release = releaseFromSettings(workspace);
  return release && rootOf(release.versionAt.path) === root ? [...items, releaseItem(release)] : items;
}
