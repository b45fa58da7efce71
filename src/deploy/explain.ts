import { compareText, uniqueBy } from "../model/collections.js";
import type { DeployedBy, FileStatus } from "../model/file-status.js";
import { deployerName } from "./deployers.js";
import type { Partition } from "./partition.js";
import { ignoredBy } from "./repositories.js";
import type { Scan, ScannedObject } from "./scan.js";

function deployedBy({ unit: { deployer, id, path }, object }: ScannedObject): DeployedBy {
  if (deployer) return { type: "deployer", ...deployerName(deployer), path: deployer.origin.path };
  if (path !== undefined) return { type: "chart", path };
  return id === object.origin.path ? { type: "itself" } : { type: "kustomization", path: id };
}

/** Why each file with objects of ours is, or is not, deployed. */
export function explainFiles(
  { workspace, reached, unreached, units }: Scan,
  partition: Partition,
): FileStatus[] {
  const { layout, kinds, settings } = workspace;
  const ours = ({ object }: ScannedObject): boolean => kinds.isOurs(object);
  const scanned = [
    ...reached.filter(ours).map((each): FileStatus => {
      const { path } = each.object.origin;
      const environment =
        partition.environmentOf(each.unit, path) ??
        (partition.names.length === 1 ? partition.names[0] : undefined);
      return { path, type: "deployed", by: deployedBy(each), namespace: each.object.namespace, environment };
    }),
    ...unreached.filter(ours).map(({ object, unit }): FileStatus => ({
      path: object.origin.path,
      type: "unreached",
      leftOutBy: unit.leftOutBy,
    })),
  ];
  const told = new Set(scanned.map(({ path }) => path));
  const ignored = ignoredBy(settings);
  const rest = [
    ...layout.manifestFiles
      .filter((path) => !told.has(path) && layout.manifests(path).some(kinds.isOurs))
      .map((path): FileStatus => ({ path, type: ignored(path) ? "ignored" : "part" })),
    ...units.flatMap(({ templates }) =>
      templates
        .filter((path) => !told.has(path))
        .map((path): FileStatus => ({ path, type: "renders-nothing" })),
    ),
    ...units.flatMap(({ releases, staleReleases = [] }) =>
      [...releases, ...staleReleases].map(({ versionAt, name, namespace }): FileStatus => ({
        path: versionAt.path,
        type: "installs-chart",
        chart: kinds.chartName,
        name,
        namespace,
      })),
    ),
  ];
  return uniqueBy([...scanned, ...rest], (status) => JSON.stringify(status)).sort((a, b) =>
    compareText(a.path, b.path),
  );
}
