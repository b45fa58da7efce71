import { isDeepStrictEqual } from "node:util";
import { placeOf } from "../manifests/manifest.js";
import { lazy, uniqueBy } from "../model/collections.js";
import { listAt, textAt } from "../model/values.js";
import { keyOf, type Builder, type Named } from "./builder.js";
import { notAnalysed } from "./built.js";
import { deployerName, isEditionOf } from "./deployers.js";
import { discover } from "./discover.js";
import { withEmbedded } from "./embedded/units.js";
import { objectFinder, type ObjectFinder } from "./flux/lookup.js";
import { childPath } from "./paths.js";
import { joinKnown, knownFrom } from "./reach.js";
import { builderOf } from "./relevance.js";
import type { Lookup, Unit } from "./unit.js";
import { withUnseenPatches } from "./unseen-patches.js";
import type { Workspace } from "./workspace.js";

/** Each link of a chain of generated variables takes one. */
const MOST_ROUNDS = 8;

function mayConcernUs(builder: Builder, unit: Unit): boolean {
  const { layout, kinds } = builder;
  const { objects, releases, templates, failed, deployer, path } = unit;
  const chart = path === undefined ? undefined : layout.fields(childPath(path, "Chart.yaml"));
  return (
    releases.length + templates.length + failed.length > 0 ||
    [...objects, ...(deployer ? [deployer] : [])].some((object) => builder.bears(object)) ||
    listAt(chart, "dependencies").some((entry) => isEditionOf(kinds.chartName, textAt(entry, "name")))
  );
}

function lookupsOf(units: readonly Unit[]): Lookup[] {
  return units.flatMap(({ lookups = [] }) => lookups);
}

/** Adds what is read by the units that make these objects, and so on. */
function withTheirNeeds(objects: readonly Named[], units: readonly Unit[]): Named[] {
  const keys = new Set(objects.map(keyOf));
  const makers = units.filter((unit) => unit.objects.some((object) => keys.has(keyOf(object))));
  const all = uniqueBy([...objects, ...lookupsOf(makers)], keyOf);
  return all.length > keys.size ? withTheirNeeds(all, units) : all;
}

function isStale({ lookups = [] }: Unit, findObject: ObjectFinder): boolean {
  return lookups.some(
    (lookup) => !lookup.isCertain && !isDeepStrictEqual(findObject(lookup)?.body, lookup.found?.body),
  );
}

function unsettled(builder: Builder, unit: Unit, findObject: ObjectFinder): Unit {
  const { deployer, lookups = [], problems } = unit;
  if (!deployer || !builder.hasOurs()) return unit;
  const problem = notAnalysed(
    `${deployer.name} variables`,
    placeOf(deployer),
    { type: "variables-loop", deployer: deployerName(deployer) },
    lookups.map((lookup) => findObject(lookup)?.body),
  );
  return { ...unit, problems: [...problems, problem] };
}

export interface Settled {
  readonly units: Unit[];
  /** Whether it left unbuilt something that nothing here needs. */
  readonly hasUnbuilt: boolean;
  /** Whether it left unbuilt something that the objects of another tree need. */
  readonly lacks: (other: readonly Unit[]) => boolean;
}

/**
 * The units of a tree. Flux reads variables, values and sources from objects that any other unit may generate, render
 * or patch, and a build may show that another one is needed. So discovery is repeated with what it last found, until
 * that would change nothing. What `others` need is built too, and with `buildsAll` everything is.
 */
export function settledUnits(workspace: Workspace, others: readonly Unit[] = [], buildsAll = false): Settled {
  const { layout, dryRun } = workspace;
  let findObject = objectFinder(layout, []);
  let wanted: readonly Named[] = [];
  let known = knownFrom(others);
  for (let round = 1; ; round += 1) {
    const builder = builderOf(workspace, wanted, buildsAll ? { ...known, isOpen: true } : known);
    const units = discover(builder, findObject).map((unit) => withUnseenPatches(workspace, unit));
    const asking = units.filter(({ lookups }) => lookups?.length);
    const asked = wanted.length;
    wanted = withTheirNeeds(
      [...wanted, ...lookupsOf(asking.filter((unit) => mayConcernUs(builder, unit)))],
      asking,
    );
    findObject = objectFinder(layout, units);
    const stale = new Set(asking.filter((unit) => isStale(unit, findObject)));
    const earlier = known;
    const found = lazy(() =>
      joinKnown(earlier, knownFrom(withEmbedded(workspace, units), dryRun?.textsOf(layout))),
    );
    const lacks = (other: readonly Unit[]): boolean =>
      builder.passedOver([], () => joinKnown(found(), knownFrom(other)));
    const hasUnbuilt = builder.hasUnbuilt();
    if (dryRun?.isInconclusive) return { units, lacks, hasUnbuilt };
    if (stale.size === 0 && !builder.passedOver(wanted.slice(asked), found))
      return { units, lacks, hasUnbuilt };
    // With rounds running out, all that is left is built.
    known = round < MOST_ROUNDS - 1 ? found() : { ...found(), isOpen: true };
    if (round === MOST_ROUNDS)
      return {
        units: units.map((unit) => (stale.has(unit) ? unsettled(builder, unit, findObject) : unit)),
        lacks,
        hasUnbuilt,
      };
  }
}
