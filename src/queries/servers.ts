import { unique } from "../model/collections.js";
import { toolsOf } from "../model/inventory.js";
import { nearest } from "../model/nearest.js";
import type { InventoriedEnvironment } from "../review/single-tree.js";
import { matcherOf, spellingsOf } from "./tool-filter.js";

/** The server that a name or pattern nearly matches, if it matches none. */
export function serverMeant(
  environments: readonly InventoriedEnvironment[],
  pattern: string,
): string | undefined {
  const servers = environments
    .flatMap(({ inventory }) => inventory.objects)
    .flatMap((object) =>
      object.role === "server" ? object.subject : toolsOf(object).map(({ server }) => server),
    );
  const names = unique(servers).flatMap(spellingsOf);
  return names.some(matcherOf(pattern)) ? undefined : nearest(pattern, names);
}
