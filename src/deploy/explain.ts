import { compareText, uniqueBy } from "../model/collections.js";
import { code, type Prose } from "../model/prose.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Partition } from "./partition.js";
import type { Placed, Survey } from "./survey.js";
import { whyUnreached } from "./unreached.js";

function how({ unit: { deployer, id, path }, object }: Placed): Prose {
  if (deployer) return `by ${deployer.kind} ${code(deployer.name)} in ${code(deployer.origin.path)}`;
  if (path !== undefined) return `as chart ${code(path || ".")}, which nothing here installs`;
  return id === object.origin.path ? "as it is, since nothing says how" : `by ${code(id)}`;
}

/** Why each file with objects of ours is, or is not, deployed. */
export function explainFiles(
  { site, reached, unreached, units }: Survey,
  partition: Partition,
): { path: string; reason: Prose }[] {
  const { layout, interest, settings } = site;
  const ours = ({ object }: Placed): boolean => interest.isOurs(object);
  const placed = [
    ...reached.filter(ours).map((each) => {
      const { path } = each.object.origin;
      const environment =
        partition.environmentOf(each.unit, path) ??
        (partition.names.length === 1 ? partition.names[0] : undefined);
      return {
        path,
        reason: `deployed ${how(each)}, to namespace ${code(each.object.namespace)} of ${environment ? `environment ${code(environment)}` : "every environment"}`,
      };
    }),
    ...unreached
      .filter(ours)
      .map((each) => ({ path: each.object.origin.path, reason: `not deployed: ${whyUnreached(each)}` })),
  ];
  const told = new Set(placed.map(({ path }) => path));
  const ignored = pathMatcher(settings.ignore);
  const rest = [
    ...layout.manifestFiles
      .filter((path) => !told.has(path) && layout.manifests(path).some(interest.isOurs))
      .map((path) => ({
        path,
        reason: ignored(path)
          ? "not read: the settings ignore it"
          : "not deployed on its own: it is a patch, or part of a component or chart",
      })),
    ...units.flatMap(({ templates }) =>
      templates
        .filter((path) => !told.has(path))
        .map((path) => ({ path, reason: "not deployed: it renders nothing with the values that we know" })),
    ),
    ...units.flatMap(({ releases }) =>
      releases.map(({ versionAt, name, namespace }) => ({
        path: versionAt.path,
        reason: `installs the ${interest.chartName} chart as ${code(name)} in ${code(namespace)}`,
      })),
    ),
  ];
  return uniqueBy([...placed, ...rest], ({ path, reason }) => path + reason).sort((a, b) =>
    compareText(a.path, b.path),
  );
}
