import { changedObjects, inputsOf } from "../kagent/changed-objects.js";
import type { ClusterObject } from "../kagent/cluster.js";
import type { Cache } from "./cache.js";
import type { Staged } from "./stage.js";

// Most objects are out of a change's reach. The head takes their analysis from the base, and the base from an earlier review.

function inputsOfAll(objects: readonly ClusterObject[]): Set<string> {
  return new Set(objects.flatMap(inputsOf));
}

/** Also leaves this analysis in the cache, where it fills up as the review goes on. */
export function reuseFromCache({ premises, environment, scene }: Staged, { analyses }: Cache): void {
  const { all, queries } = scene.cluster;
  // The first object only keeps repositories from evicting each other.
  const [first] = environment.objects;
  const key = [premises, environment.id, first?.origin.path, first?.name].join("\0");
  const earlier = analyses.get(key);
  const changed = earlier && changedObjects(earlier.all, all);
  if (changed) queries.inherit(earlier.queries, inputsOfAll(changed));
  analyses.set(key, { all, queries });
}

/** Gives the objects that differ. Undefined when the pull request changes what all of them rest on. */
export function reuseFromBase(head: Staged, base: Staged): ClusterObject[] | undefined {
  const [before, after] = [base.scene.cluster, head.scene.cluster];
  const changed = head.premises === base.premises ? changedObjects(before.all, after.all) : undefined;
  if (changed) after.queries.borrow(before.queries, inputsOfAll(changed));
  return changed;
}
