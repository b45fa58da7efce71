import { basename } from "node:path/posix";
import { placeOf } from "../manifests/manifest.js";
import { groupBy, lazy, memoize, repeats, unique, uniqueBy } from "../model/collections.js";
import type { Place } from "../model/problem.js";
import { pathIndex } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { rootOf } from "../tree/mounts.js";
import { foldersAbove, pathInside } from "./paths.js";
import type { Scan } from "./scan.js";
import type { Unit } from "./unit.js";

export const DEFAULT_ENVIRONMENT = "default";

/** One partition for both sides, so that a subject which enters an environment is new there. */
export interface Partition {
  readonly names: readonly string[];
  /** Undefined for what all environments share. `path` is the file of one of the unit's objects. */
  environmentOf(unit: Unit, path: string): string | undefined;
  /** Inferred environments that only the last side's duplicates give. */
  readonly created: ReadonlyMap<string, Place>;
  /** With linked repositories: what the reviewed one would call an environment if it stood alone. */
  readonly ownName?: (name: string) => string;
}

interface Member {
  readonly subject: string;
  readonly unit: Unit;
  /** The file that it is written in. */
  readonly path: string;
  readonly at: () => Place;
}

function membersOf({ workspace, reached, units }: Scan): Member[] {
  return [
    ...reached
      .filter(({ object }) => workspace.kinds.isOurs(object))
      .map(({ subject, unit, object }) => ({
        subject,
        unit,
        path: object.origin.path,
        at: () => placeOf(object),
      })),
    ...units
      .filter(({ leftOutBy }) => !leftOutBy)
      .flatMap((unit) =>
        // Two releases collide in one cluster if they share a generation or a name.
        unit.releases.flatMap((release) =>
          [workspace.kinds.generationOf(release), `${release.namespace}/${release.name}`].map((shared) => ({
            subject: `release ${shared}`,
            unit,
            path: release.versionAt.path,
            at: () => release.versionAt,
          })),
        ),
      ),
  ];
}

/** Each folder on the way to `home`, with the path that its siblings share: `*` stands in its place. */
function siblingPatterns(home: string): { folder: string; pattern: string }[] {
  const segments = home === "" ? [] : home.split("/");
  return segments.map((_segment, index) => ({
    folder: segments.slice(0, index + 1).join("/"),
    pattern: segments.with(index, "*").join("/"),
  }));
}

/** `overlays/dev` and `overlays/prod`, or the `dev` and `prod` of `dev/agents` and `prod/agents`. */
function inferredFolders(members: readonly Member[]): Map<string, Place> {
  const folders = new Map<string, Place>();
  const twins = repeats(members, ({ subject }) => subject);
  for (const [group] of groupBy(twins, (each) => each.map(({ unit }) => unit.home).join("\0")).values()) {
    const candidates = group.flatMap(({ unit, at }) =>
      siblingPatterns(unit.home).map((each) => ({ ...each, at })),
    );
    const distinct = groupBy(
      uniqueBy(candidates, ({ folder, pattern }) => `${folder}\0${pattern}`),
      ({ pattern }) => pattern,
    );
    for (const { folder, pattern, at } of candidates)
      if ((distinct.get(pattern)?.length ?? 0) > 1) folders.set(folder, at());
  }
  return folders;
}

/** Leaves out a new subject that is written once, which overlays only share. */
function duplicating(base: readonly Member[], head: readonly Member[]): Member[] {
  const earlier = new Set(base.map(({ subject }) => subject));
  return [...groupBy(head, ({ subject }) => subject).values()]
    .filter((group) => earlier.has(group[0].subject) || group.some(({ path }) => path !== group[0].path))
    .flat();
}

const ONE_ENVIRONMENT: Partition = {
  names: [DEFAULT_ENVIRONMENT],
  environmentOf: () => undefined,
  created: new Map(),
};

/** With no cluster named and nothing installed twice, there is nothing to infer. */
function isOneEnvironment({ units, hasDuplicates }: Scan): boolean {
  const releases = units.reduce((sum, unit) => sum + unit.releases.length, 0);
  return !hasDuplicates && releases < 2 && units.every(({ cluster }) => cluster === undefined);
}

/** `sides` are the base, if there is one, and the head. `settings` are those of the repository at `root`. */
export function partitionOf(sides: readonly Scan[], settings: Settings, root = ""): Partition {
  const named = Object.entries(settings.environments);
  if (named.length === 0 && sides.every(isOneEnvironment)) return ONE_ENVIRONMENT;
  const indexes = [Object.entries(settings.policyEnvironments ?? {}), named].map((environments) =>
    memoize(pathIndex(environments, ([, { paths }]) => paths)),
  );
  const namedIn = (paths: readonly (string | undefined)[]): string | undefined =>
    indexes.flatMap((namedAt) =>
      paths.flatMap((path) =>
        path && path !== root && rootOf(path) === root ? namedAt(pathInside(path)) : [],
      ),
    )[0]?.[0];
  const stated = (unit: Unit, path: string): string | undefined =>
    (named.length > 0 ? namedIn([unit.home, unit.path, unit.deployer?.origin.path, path]) : undefined) ??
    unit.cluster;
  const members = sides.map(membersOf);
  const folders = members.map((side) =>
    inferredFolders(side.filter(({ unit, path }) => stated(unit, path) === undefined)),
  );
  const allFolders = new Set(folders.flatMap((side) => [...side.keys()]));
  const inferred = memoize(
    (home: string) =>
      [home, ...foldersAbove(home)]
        .filter((folder) => allFolders.has(folder))
        .map((folder) => basename(folder))[0],
  );
  // Argo CD's own cluster is one among its destinations. What is in it is not in the others.
  const hasDestinations = members.some((side) => side.some(({ unit }) => unit.destination));
  const environmentOf = (unit: Unit, path: string): string | undefined =>
    stated(unit, path) ??
    inferred(unit.home) ??
    (hasDestinations && unit.deployer ? DEFAULT_ENVIRONMENT : undefined);
  const names = unique(
    members.flatMap((side) => unique(side.map(({ unit, path }) => environmentOf(unit, path)))),
  )
    .filter((name) => name !== undefined)
    .sort();
  if (names.length === 0) return ONE_ENVIRONMENT;
  const [before] = folders;
  const after =
    members[1] &&
    inferredFolders(
      duplicating(
        members[0] ?? [],
        members[1].filter(({ unit, path }) => stated(unit, path) === undefined),
      ),
    );
  const earlier = new Set([...(before?.keys() ?? [])].map((folder) => basename(folder)));
  const inUse = lazy(() => new Set(members[0]?.map(({ unit }) => inferred(unit.home))));
  const existed = (folder: string): boolean => earlier.has(basename(folder));
  const occupied = (folder: string): boolean => inUse().has(basename(folder));
  const fresh = [...(after ?? [])].filter(([folder]) => !existed(folder));
  const created = fresh.some(([folder]) => !occupied(folder))
    ? fresh.filter(([folder]) => !occupied(folder))
    : fresh;
  return {
    names,
    environmentOf,
    created: new Map(created.map(([folder, at]) => [basename(folder), at])),
  };
}
