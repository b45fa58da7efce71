import { changesBetween } from "../cluster/changed-objects.js";
import type { ClusterObject } from "../cluster/cluster.js";
import { editedAgents } from "../kagent/bystanders.js";
import { groupBy } from "../model/collections.js";
import type { Side } from "../model/location.js";
import type { Cache } from "./cache.js";
import type { Modelled } from "./models.js";

// Most objects are out of a change's reach. The head takes their analysis from the base, and the base from an earlier
// review or another environment.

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

export function reuseFrom(own: Modelled, lender: Modelled): void {
  const isChanged = own.premises() === lender.premises() && changesBetween(lender.model.all, own.model.all);
  if (isChanged) own.model.queries.borrow(lender.model.queries, isChanged);
}

/** Environments mostly install the same chart, whose agents are then analysed once. */
export function reuseAcross(environments: readonly Modelled[]): void {
  if (environments.length < 2) return;
  for (const [first, ...rest] of groupBy(environments, ({ premises }) => premises()).values())
    for (const other of rest) reuseFrom(other, first);
}

/** The agents that are edited in each environment. Undefined when anything else is edited in any. */
export function onlyAgentsEdited(
  pairs: readonly Readonly<Record<Side, Modelled>>[],
): ClusterObject[][] | undefined {
  const edited = pairs.map(({ base, head }) =>
    base.premises() === head.premises() ? editedAgents(base.model, head.model) : undefined,
  );
  return edited.every((each) => each !== undefined) ? edited : undefined;
}
