import { groupBy, lazy, memoize } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import { rootOf } from "../../tree/mounts.js";
import { keyOf } from "../builder.js";
import type { Layout } from "../layout.js";
import { closeness, clusterFolderOf, folderOf } from "../paths.js";
import { isSamplePath } from "../samples.js";
import type { Query, Unit } from "../unit.js";

export type ObjectFinder = (query: Query) => Manifest | undefined;

interface Candidate {
  readonly object: Manifest;
  readonly home: string;
  readonly cluster: string | undefined;
  readonly isDeployed: boolean;
}

function candidatesOf(layout: Layout, units: readonly Unit[]): Candidate[] {
  const built = units.flatMap(({ objects, home, cluster, deployer }) =>
    objects.map((object) => ({
      object,
      home,
      cluster: cluster ?? clusterFolderOf(home),
      isDeployed: !!deployer,
    })),
  );
  const taken = new Set(built.map(({ object }) => object.origin.path));
  const loose = layout
    .allManifests()
    .filter(({ origin }) => !taken.has(origin.path))
    .map((object) => {
      const home = folderOf(object.origin.path);
      return { object, home, cluster: clusterFolderOf(home), isDeployed: false };
    });
  return [...built, ...loose].filter(
    ({ object, isDeployed }) => isDeployed || !isSamplePath(object.origin.path),
  );
}

/** Finds what a Flux object names, as `units` deploy it or else as it is written. Another cluster's is never taken. */
export function objectFinder(layout: Layout, units: readonly Unit[]): ObjectFinder {
  const byName = lazy(() => groupBy(candidatesOf(layout, units), ({ object }) => keyOf(object)));
  const byCluster = memoize((key: string) => groupBy(byName().get(key) ?? [], ({ cluster }) => cluster));
  return ({ kind, namespace, name, cluster, home }) => {
    const key = keyOf({ kind, name });
    const nearest = (candidates: readonly Candidate[] = []): Manifest | undefined =>
      candidates
        .filter(({ object }) => !namespace || !object.namespace || object.namespace === namespace)
        // Each repository that Flux is bootstrapped from has a source of this name, which means itself.
        .filter(({ object }) => name !== "flux-system" || rootOf(object.origin.path) === rootOf(home))
        .sort(
          (a, b) =>
            Number(b.isDeployed) - Number(a.isDeployed) || closeness(b.home, home) - closeness(a.home, home),
        )[0]?.object;
    return (
      nearest(byCluster(key).get(cluster)) ??
      nearest(cluster ? byCluster(key).get(undefined) : byName().get(key))
    );
  };
}
