import { changesBetween } from "../cluster/changed-objects.js";
import type { Cache } from "./cache.js";
import type { Modelled } from "./models.js";

// Most objects are out of a change's reach. The head takes their analysis from the base, and the base from an earlier review.

/** Also leaves this analysis in the cache, where it fills up as the review goes on. */
export function reuseFromCache(
  { premises, environment, model: { all, queries } }: Modelled,
  { analyses }: Cache,
): void {
  // The first object only keeps repositories from evicting each other.
  const [first] = environment.objects;
  const key = [premises(), environment.id, first?.origin.path, first?.name].join("\0");
  const earlier = analyses.get(key);
  const isChanged = earlier && changesBetween(earlier.all, all);
  if (isChanged) queries.inherit(earlier.queries, isChanged);
  analyses.set(key, { all, queries });
}

export function reuseFromBase(head: Modelled, base: Modelled): void {
  const isChanged = head.premises() === base.premises() && changesBetween(base.model.all, head.model.all);
  if (isChanged) head.model.queries.borrow(base.model.queries, isChanged);
}
