import type { Manifest } from "../../manifests/manifest.js";
import { groupBy, lazy } from "../../model/collections.js";
import type { Layout } from "../layout.js";
import { closeness, clusterFolderOf, folderOf, UNDEPLOYED_FOLDERS } from "../paths.js";
import { keyOf } from "../relevance.js";
import type { Query, Unit } from "../unit.js";

export type Answerer = (query: Query) => Manifest | undefined;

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
    ({ object, isDeployed }) => isDeployed || !UNDEPLOYED_FOLDERS.test(object.origin.path),
  );
}

/** Finds what a Flux object names, as `units` deploy it or else as it is written. Another cluster's is never taken. */
export function answerer(layout: Layout, units: readonly Unit[]): Answerer {
  const byName = lazy(() => groupBy(candidatesOf(layout, units), ({ object }) => keyOf(object)));
  return ({ kind, namespace, name, cluster, home }) =>
    byName()
      .get(keyOf({ kind, name }))
      ?.filter(({ object }) => !namespace || !object.namespace || object.namespace === namespace)
      .filter((each) => !cluster || !each.cluster || each.cluster === cluster)
      .sort(
        (a, b) =>
          Number(b.cluster === cluster) - Number(a.cluster === cluster) ||
          Number(b.isDeployed) - Number(a.isDeployed) ||
          closeness(b.home, home) - closeness(a.home, home),
      )[0]?.object;
}
