import { groupBy, memoize, unique } from "../model/collections.js";
import type { Settings } from "../settings/settings.js";
import { rootOf, unmount } from "../tree/mounts.js";
import { DEFAULT_ENVIRONMENT, partitionOf, type Partition } from "./partition.js";
import { settingsAt } from "./repositories.js";
import type { Scan } from "./scan.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

/** Another repository deploys it from the reviewed one's files. */
function isHosted({ home, path }: Unit): boolean {
  return path !== undefined && rootOf(path) === "" && rootOf(home) !== "";
}

/** The policy names environments in every repository. */
function underPolicy(workspace: Workspace, root: string): Settings {
  const [settings, reviewed] = [settingsAt(workspace, root), workspace.settings];
  const policyEnvironments =
    reviewed.linkedEnvironments?.[unmount(root).repository ?? ""] ?? reviewed.policyEnvironments;
  return {
    ...settings,
    policyEnvironments,
    environments: { ...policyEnvironments, ...settings.environments },
  };
}

/** What each repository deploys, from its own files or from another's. */
function byRoot(scan: Scan): (root: string) => Scan {
  const units = groupBy(scan.units, ({ home }) => rootOf(home));
  const reached = groupBy(scan.reached, ({ unit }) => rootOf(unit.home));
  return (root) => ({ ...scan, units: units.get(root) ?? [], reached: reached.get(root) ?? [] });
}

/** What the reviewed repository would call an environment if it stood alone. */
function ownNames(
  sides: readonly Scan[],
  workspace: Workspace,
  environmentOf: Partition["environmentOf"],
): (name: string) => string {
  const standingAlone = memoize((unit: Unit): Unit =>
    isHosted(unit)
      ? { ...unit, home: unit.path ?? "", cluster: undefined, deployer: undefined, destination: undefined }
      : unit,
  );
  const isOwn = (unit: Unit): boolean => rootOf(standingAlone(unit).home) === "";
  const alone = partitionOf(
    sides.map((scan) => ({
      ...scan,
      units: scan.units.filter(isOwn).map(standingAlone),
      reached: scan.reached
        .filter(({ unit }) => isOwn(unit))
        .map((each) => (isHosted(each.unit) ? { ...each, unit: standingAlone(each.unit) } : each)),
    })),
    workspace.settings,
  );
  const [only = DEFAULT_ENVIRONMENT, ...more] = alone.names;
  if (more.length === 0) return () => only;
  const hosted = sides.flatMap(({ reached }) => reached.filter(({ unit }) => isHosted(unit)));
  return (name) => {
    const [first = name, ...rest] = unique(
      hosted
        .filter(({ unit, object }) => (environmentOf(unit, object.origin.path) ?? name) === name)
        .flatMap(({ unit, object }) => alone.environmentOf(standingAlone(unit), object.origin.path) ?? []),
    );
    return rest.length === 0 ? first : name;
  };
}

/**
 * Each repository has the environments that its own layout gives, and what a source deploys is in its deployer's.
 * Those of one name join, and a repository with only one joins them all.
 */
export function joinedPartition(sides: readonly Scan[], workspace: Workspace): Partition {
  const split = sides.map(byRoot);
  const partOf = memoize((root: string) =>
    partitionOf(
      split.map((scanOf) => scanOf(root)),
      root ? underPolicy(workspace, root) : workspace.settings,
      root,
    ),
  );
  const environmentOf = (unit: Unit, path: string): string | undefined => {
    const part = partOf(rootOf(unit.home));
    const name = part.environmentOf(unit, path);
    return part.names.length === 1 && name === part.names[0] ? undefined : name;
  };
  const own = partOf("");
  const hosts = sides.flatMap(({ units }) => units.filter(isHosted)).map(({ home }) => partOf(rootOf(home)));
  const several = [...(workspace.repositories?.settings.keys() ?? [])]
    .map(partOf)
    .filter(({ names }) => names.length > 1);
  const names = unique(
    [own, ...hosts, ...(own.names.length > 1 && !workspace.repositories?.isWhole ? [] : several)]
      .filter((part) => part.names.length > 1 || part.names[0] !== DEFAULT_ENVIRONMENT)
      .flatMap((part) => part.names),
  ).sort();
  return {
    names: names.length > 0 ? names : [DEFAULT_ENVIRONMENT],
    environmentOf,
    created: own.created,
    ownName: memoize(ownNames(sides, workspace, environmentOf)),
  };
}
