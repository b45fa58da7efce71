import { groupBy, unique } from "../model/collections.js";
import type { Problem } from "../model/problem.js";
import type { ChartRelease, Environment, ReviewedKinds } from "./deployment.js";
import { sortCopies, withoutCopies } from "./duplicates.js";
import { joinedPartition } from "./joined.js";
import { partitionOf, type Partition } from "./partition.js";
import { resolvePath } from "./paths.js";
import { sortReleases, staleEnvironments } from "./releases.js";
import type { Scan, ScannedObject } from "./scan.js";
import { unreachedLayers } from "./unreached.js";
import { valuesFile } from "./values.js";
import type { Workspace } from "./workspace.js";

/** The settings describe an installation once they name its values. Those of a linked repository may do so too. */
export function releaseFromSettings({ layout, settings, repositories }: Workspace): ChartRelease | undefined {
  const [root, { kagent }] = [["", settings] as const, ...(repositories?.settings ?? [])].find(
    ([, each]) => each.kagent.valuesFiles.length > 0,
  ) ?? ["", settings];
  const values = kagent.valuesFiles.flatMap((path) => valuesFile(layout, resolvePath(root, path)));
  return (
    values[0] && {
      name: kagent.release,
      namespace: kagent.namespace,
      isNamespaceAssumed: true,
      isInstallerUnseen: true,
      version: "",
      versionAt: values[0].at,
      values,
    }
  );
}

/** Each environment's own items and the shared ones, in their order. */
function byEnvironment<Item>(
  items: readonly Item[],
  environmentOf: (item: Item) => string | undefined,
): (name: string) => readonly Item[] {
  if (items.every((item) => environmentOf(item) === undefined)) return () => items;
  const groups = groupBy(items.entries(), ([, item]) => environmentOf(item));
  const shared = groups.get(undefined) ?? [];
  return (name) => [...shared, ...(groups.get(name) ?? [])].sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** One side, by the name of an environment. */
interface Contents {
  readonly objects: (name: string) => readonly ScannedObject[];
  readonly releases: (name: string) => ChartRelease[];
  readonly problems: (name: string) => Problem[];
  readonly hasDuplicates: boolean;
  readonly defaultRelease: ChartRelease | undefined;
}

function contentsOf({ workspace, units, reached, hasDuplicates }: Scan, partition: Partition): Contents {
  const names = new Set<string | undefined>(partition.names);
  const live = units.filter(
    ({ leftOutBy, releases, problems }) => !leftOutBy && releases.length + problems.length > 0,
  );
  const releases = byEnvironment(
    live.flatMap((unit) => unit.releases.map((release) => ({ unit, release }))),
    ({ unit, release }) => partition.environmentOf(unit, release.versionAt.path),
  );
  const problems = byEnvironment(
    live.flatMap((unit) => unit.problems.map((problem) => ({ unit, problem }))),
    ({ unit, problem }) => {
      const name = partition.environmentOf(unit, problem.at.path);
      // A source that could not be built may be all that its environment has, and must still be told.
      return names.has(name) ? name : undefined;
    },
  );
  return {
    objects: byEnvironment(reached, ({ unit, object }) => partition.environmentOf(unit, object.origin.path)),
    releases: (name) => releases(name).map(({ release }) => release),
    problems: (name) => problems(name).map(({ problem }) => problem),
    hasDuplicates,
    defaultRelease: releaseFromSettings(workspace),
  };
}

function environmentsNamed(
  name: string,
  sides: readonly Contents[],
  partition: Partition,
  kinds: ReviewedKinds,
): Environment[][] {
  const scanned = sides.map(({ objects }) => objects(name));
  const sorted = sides.some(({ hasDuplicates }) => hasDuplicates)
    ? sortCopies(scanned, kinds)
    : scanned.map(withoutCopies);
  const releases = sortReleases(
    sides.map((contents) => contents.releases(name)),
    kinds,
  );
  const furtherKeys = unique(releases.flatMap(({ further }) => [...further.keys()]));
  return sides.map((contents, side) => {
    const { main = [], context = [], layers = [], problems = [] } = sorted[side] ?? {};
    const { release = contents.defaultRelease, otherRelease, further } = releases[side] ?? {};
    const ownName = partition.ownName?.(name);
    const createdAt = side === 1 ? partition.created.get(name) : undefined;
    return [
      {
        id: name,
        name,
        ownName,
        objects: main,
        context,
        release,
        otherRelease,
        createdAt,
        problems: [...problems, ...contents.problems(name)],
      },
      ...layers.map((objects, index) => ({
        id: `${name} ${index + 1}`,
        name,
        ownName,
        objects,
        context: [...main, ...context],
        release,
        otherRelease,
        problems: [],
        isLayer: true,
      })),
      ...furtherKeys.map((key) => ({
        id: `${name} ${key}`,
        name,
        ownName,
        objects: [],
        context: [...main, ...context],
        release: further?.get(key),
        problems: [],
      })),
    ];
  });
}

/** For each side, the same environments and layers in the same order. */
export function environmentsOf(
  scans: readonly Scan[],
  workspace: Workspace,
): { bySide: Environment[][]; partition: Partition } {
  const partition = workspace.repositories
    ? joinedPartition(scans, workspace)
    : partitionOf(scans, workspace.settings);
  const contents = scans.map((scan) => contentsOf(scan, partition));
  const named = partition.names.map((name) => environmentsNamed(name, contents, partition, workspace.kinds));
  const deployed = scans.map((_scan, side) => named.flatMap((sides) => sides[side] ?? []));
  const unreached = unreachedLayers(
    scans,
    deployed.map((environments) => environments.filter(({ isLayer }) => !isLayer)),
  );
  const stale = staleEnvironments(scans);
  return {
    partition,
    bySide: deployed.map((environments, side) => [
      ...environments,
      ...(unreached[side] ?? []),
      ...(stale[side] ?? []),
    ]),
  };
}
