import { groupBy } from "../model/collections.js";
import { canonical } from "../model/hash.js";
import type { ChartRelease, Environment, ReviewedKinds } from "./deployment.js";
import { isSample } from "./samples.js";
import type { Scan } from "./scan.js";
import type { Unit } from "./unit.js";
import { NOT_DEPLOYED } from "./unreached.js";

/** Sets aside the releases that are samples, or that give the same objects as one which is more surely deployed. */
export function withStaleReleases(kinds: ReviewedKinds, units: readonly Unit[]): readonly Unit[] {
  const installers = units.filter(({ releases }) => releases.length > 0);
  if (installers.length < 2 && !installers.some(isSample)) return units;
  const applied = new Set(
    units
      .filter(({ deployer }) => deployer)
      .flatMap(({ objects, deployer }) =>
        objects.map(({ origin }) => origin.path).filter((path) => path !== deployer?.origin.path),
      ),
  );
  const rank = (unit: Unit): number => {
    const { deployer, cluster } = unit;
    if (!deployer) return isSample(unit) ? 0 : 1;
    // An Application is Argo CD's own word that it deploys, and a HelmRelease still has to be applied.
    return cluster !== undefined || applied.has(deployer.origin.path) || deployer.group === "argoproj.io"
      ? 3
      : 2;
  };
  const target = ({ destination }: Unit, release: ChartRelease): string =>
    [destination, release.namespace, kinds.generationOf(release)].join(" ");
  const best = new Map<string, number>();
  for (const unit of installers)
    for (const key of unit.releases.map((release) => target(unit, release)))
      best.set(key, Math.max(best.get(key) ?? 0, rank(unit)));
  return units.map((unit) => {
    const stale = unit.releases.filter(
      (release) => isSample(unit) || (rank(unit) < 3 && best.get(target(unit, release)) === 3),
    );
    if (stale.length === 0) return unit;
    return { ...unit, staleReleases: stale, releases: unit.releases.filter((each) => !stale.includes(each)) };
  });
}

/** An environment for each stale release that the change adds or edits. The result is by side. */
export function staleEnvironments(scans: readonly Scan[]): Environment[][] {
  const [base, head] = scans;
  const edited = (head?.units ?? []).flatMap(({ id, staleReleases = [] }) =>
    staleReleases.flatMap((after, index) => {
      const old = base?.units.find((unit) => unit.id === id);
      const before = [...(old?.staleReleases ?? []), ...(old?.releases ?? [])][index];
      return canonical(before) === canonical(after) ? [] : [{ id: `${id} ${index}`, sides: [before, after] }];
    }),
  );
  return scans.map((_scan, side) =>
    edited.map(({ id, sides }) => ({
      id: `${NOT_DEPLOYED} ${id}`,
      name: NOT_DEPLOYED,
      objects: [],
      context: [],
      release: sides[side],
      problems: [],
      unreachedCeiling: "medium",
    })),
  );
}

/** One environment's releases on one side. */
export interface Releases {
  readonly release?: ChartRelease;
  readonly otherRelease?: ChartRelease;
  /** Any more, under keys that pair them with the other side's. */
  readonly further: ReadonlyMap<string, ChartRelease>;
}

/** What both sides have comes first, so that adding a release does not read as an edit of another. */
export function sortReleases(sides: readonly (readonly ChartRelease[])[], kinds: ReviewedKinds): Releases[] {
  const nameOf = ({ namespace, name }: ChartRelease): string => `${namespace}/${name}`;
  const keyed = sides.map(
    (releases) =>
      new Map(
        [...groupBy(releases, nameOf)].flatMap(([name, copies]) =>
          copies.map((release, index) => [`${name} ${index}`, release] as const),
        ),
      ),
  );
  const shared = [...(keyed[0]?.keys() ?? [])].filter((key) => keyed.every((side) => side.has(key)));
  return keyed.map((side) => {
    const [release, ...more] = [...new Set([...shared, ...side.keys()])].flatMap(
      (key) => side.get(key) ?? [],
    );
    const otherRelease = more.find(
      (each) => release && kinds.generationOf(each) !== kinds.generationOf(release),
    );
    const further = new Map([...side].filter(([, each]) => each !== release && each !== otherRelease));
    return { release, otherRelease, further };
  });
}
