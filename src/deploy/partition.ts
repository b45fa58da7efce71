import { basename } from "node:path/posix";
import { placeOf } from "../manifests/manifest.js";
import { groupBy, memoize, repeats, unique } from "../model/collections.js";
import type { Place } from "../model/problem.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { closeness, foldersAbove } from "./paths.js";
import type { Survey } from "./survey.js";
import type { Unit } from "./unit.js";

const DEFAULT_ENVIRONMENT = "default";

/** One partition for both sides, so that a subject which enters an environment is new there. */
export interface Partition {
  readonly names: readonly string[];
  /** Undefined for what all environments share. `path` is the file of one of the unit's objects. */
  environmentOf(unit: Unit, path: string): string | undefined;
  /** Inferred environments that only the last side's duplicates give. */
  readonly created: ReadonlyMap<string, Place>;
}

interface Member {
  readonly subject: string;
  readonly unit: Unit;
  /** The file that it is written in. */
  readonly path: string;
  readonly at: () => Place;
}

function membersOf({ site, reached, units }: Survey): Member[] {
  return [
    ...reached
      .filter(({ object }) => site.interest.isOurs(object))
      .map(({ subject, unit, object }) => ({
        subject,
        unit,
        path: object.origin.path,
        at: () => placeOf(object),
      })),
    ...units
      .filter(({ leftOutBy }) => !leftOutBy)
      .flatMap((unit) =>
        unit.releases.map(({ versionAt }) => ({
          subject: "release",
          unit,
          path: versionAt.path,
          at: () => versionAt,
        })),
      ),
  ];
}

/** `overlays/dev` and `overlays/prod`, or the `dev` and `prod` of `dev/agents` and `prod/agents`. */
function siblingFolder(home: string, other: string): string | undefined {
  const [own, others] = [home.split("/"), other.split("/")];
  const shared = closeness(home, other);
  const alike =
    home !== "" &&
    other !== "" &&
    shared < own.length &&
    own.slice(shared + 1).join() === others.slice(shared + 1).join() &&
    own.length === others.length;
  return alike ? own.slice(0, shared + 1).join("/") : undefined;
}

function inferredFolders(members: readonly Member[]): Map<string, Place> {
  const folders = new Map<string, Place>();
  const twins = repeats(members, ({ subject }) => subject);
  for (const [group] of groupBy(twins, (each) => each.map(({ unit }) => unit.home).join("\0")).values()) {
    for (const { unit, at } of group) {
      for (const other of group) {
        const folder = siblingFolder(unit.home, other.unit.home);
        if (folder !== undefined) folders.set(folder, at());
      }
    }
  }
  return folders;
}

/** `sides` are the base, if there is one, and the head. */
export function partitionOf(sides: readonly Survey[], settings: Settings): Partition {
  const named = Object.entries(settings.environments).map(([name, { paths }]) => ({
    name,
    matches: memoize(pathMatcher(paths)),
  }));
  const namedIn = (paths: readonly (string | undefined)[]): string | undefined =>
    paths.flatMap((path) => named.find(({ matches }) => path && matches(path))?.name ?? [])[0];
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
  const [before, after] = folders;
  const existed = (folder: string): boolean =>
    [...(before?.keys() ?? [])].some((each) => basename(each) === basename(folder));
  const occupied = (folder: string): boolean =>
    members[0]?.some(({ unit }) => inferred(unit.home) === basename(folder)) ?? false;
  const fresh = [...(after ?? [])].filter(([folder]) => !existed(folder));
  const created = fresh.some(([folder]) => !occupied(folder))
    ? fresh.filter(([folder]) => !occupied(folder))
    : fresh;
  return {
    names: names.length > 0 ? names : [DEFAULT_ENVIRONMENT],
    environmentOf: names.length > 0 ? environmentOf : () => undefined,
    created: new Map(created.map(([folder, at]) => [basename(folder), at])),
  };
}
