import { reachOf } from "../capabilities/reach.js";
import { changedObjects, inputsOf } from "../kagent/changed-objects.js";
import type { ClusterObject } from "../kagent/cluster.js";
import type { Analysis, Cache } from "./cache.js";
import type { Staged } from "./stage.js";

// Most objects are out of a change's reach. The head takes their analysis from the base, and the base from an earlier review.

/** What a pull request changes in one environment. Undefined when it changes what all its objects rest on. */
export type Edited = readonly ClusterObject[] | undefined;

export function editedObjects(base: Staged, head: Staged): Edited {
  if (head.premises !== base.premises) return undefined;
  return changedObjects(base.scene.cluster.all, head.scene.cluster.all);
}

export function inherit({ workings }: Analysis, earlier: Analysis, edited: Edited): void {
  if (edited) workings.inherit(earlier.workings, new Set(edited.flatMap(inputsOf)));
}

/** Also leaves this analysis in the cache, where it fills up as the review goes on. */
export function reuseFromCache({ premises, environment, scene }: Staged, { analyses }: Cache): void {
  const { all, workings } = scene.cluster;
  // The first object only keeps repositories from evicting each other.
  const [first] = environment.objects;
  const key = [premises, environment.id, first?.origin.path, first?.name].join("\0");
  const earlier = analyses.get(key);
  if (earlier) inherit(scene.cluster, earlier, changedObjects(earlier.all, all));
  analyses.set(key, { all, workings });
}

/** The objects about which there can be news. */
export function inReach(base: Staged, head: Staged, edited: Edited): (object: ClusterObject) => boolean {
  if (!edited) return () => true;
  // Finding who names what reads every object, which is enough to do on one side.
  if (edited[0]) base.scene.graph.users(edited[0].subject);
  inherit(head.scene.cluster, base.scene.cluster, edited);
  return reachOf([base.scene, head.scene], edited);
}
