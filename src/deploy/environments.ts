import type { Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import { gap, type Site } from "./built.js";
import type { ChartRelease, Environment } from "./deployment.js";
import { sortCopies } from "./duplicates.js";
import { partitionOf, type Partition } from "./partition.js";
import { resolvePath } from "./paths.js";
import type { Survey } from "./survey.js";
import { unreachedLayers } from "./unreached.js";
import { mergeSources, valuesFile } from "./values.js";

/** The settings describe an installation once they name its values. */
export function releaseFromSettings({ layout, settings: { kagent } }: Site): ChartRelease | undefined {
  const values = kagent.valuesFiles.flatMap((path) => valuesFile(layout, resolvePath("", path)));
  return (
    values[0] && {
      name: kagent.release,
      namespace: kagent.namespace,
      version: "",
      versionAt: values[0].at,
      values,
    }
  );
}

function secondRelease({ name, namespace, version, values, versionAt }: ChartRelease): Problem {
  const message = `Release ${code(name)} is a second installation of the chart in this environment, and only the first is followed.`;
  return gap(`${name} ${namespace}`, versionAt, message, "Name their `environments` in the settings.", [
    version,
    mergeSources(values),
  ]);
}

function environmentsNamed(name: string, surveys: readonly Survey[], partition: Partition): Environment[][] {
  const belongs = (environment: string | undefined): boolean =>
    environment === undefined || environment === name;
  const sides = surveys.map(({ reached }) =>
    reached.filter(({ unit, object }) => belongs(partition.environmentOf(unit, object.origin.path))),
  );
  const sorted = surveys[0] ? sortCopies(sides, surveys[0].site.interest) : [];
  return surveys.map(({ site, units }, side) => {
    const { main = [], context = [], layers = [], problems = [] } = sorted[side] ?? {};
    const live = units.filter(({ leftOutBy }) => !leftOutBy);
    const [found, ...more] = live.flatMap((unit) =>
      unit.releases.filter(({ versionAt }) => belongs(partition.environmentOf(unit, versionAt.path))),
    );
    const release = found ?? releaseFromSettings(site);
    // A source that could not be built may be all that its environment has, and must still be told.
    const concerns = (environment: string | undefined): boolean =>
      belongs(environment) || !partition.names.includes(environment ?? "");
    const gaps = live.flatMap((unit) =>
      unit.problems.filter(({ at }) => concerns(partition.environmentOf(unit, at.path))),
    );
    const createdAt = side === 1 ? partition.created.get(name) : undefined;
    return [
      {
        id: name,
        name,
        objects: main,
        context,
        release,
        createdAt,
        problems: [...problems, ...gaps, ...more.map(secondRelease)],
      },
      ...layers.map((objects, index) => ({
        id: `${name} ${index + 1}`,
        name,
        objects,
        context: [...main, ...context],
        release,
        problems: [],
        isLayer: true,
      })),
    ];
  });
}

/** For each side, the same environments and layers in the same order. */
export function environmentsOf(
  surveys: readonly Survey[],
  site: Site,
): { bySide: Environment[][]; partition: Partition } {
  const partition = partitionOf(surveys, site.settings);
  const named = partition.names.map((name) => environmentsNamed(name, surveys, partition));
  const deployed = surveys.map((_survey, side) => named.flatMap((sides) => sides[side] ?? []));
  const unreached = unreachedLayers(
    surveys,
    deployed.map((environments) => environments.filter(({ isLayer }) => !isLayer)),
  );
  return {
    partition,
    bySide: deployed.map((environments, side) => [...environments, ...(unreached[side] ?? [])]),
  };
}
