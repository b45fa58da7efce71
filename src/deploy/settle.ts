import { isDeepStrictEqual } from "node:util";
import { placeOf } from "../manifests/manifest.js";
import { uniqueBy } from "../model/collections.js";
import { code } from "../model/prose.js";
import { listAt, textAt } from "../model/values.js";
import { gap, type Site } from "./built.js";
import { discover } from "./discover.js";
import { answerer, type Answerer } from "./flux/lookup.js";
import { childPath } from "./paths.js";
import { builderOf, keyOf, type Builder, type Named } from "./relevance.js";
import type { Lookup, Unit } from "./unit.js";

/** Each link of a chain of generated variables takes one. */
const MOST_ROUNDS = 8;

function mayConcernUs(builder: Builder, unit: Unit): boolean {
  const { layout, interest } = builder;
  const { objects, releases, templates, failed, deployer, path } = unit;
  const chart = path === undefined ? undefined : layout.fields(childPath(path, "Chart.yaml"));
  return (
    releases.length + templates.length + failed.length > 0 ||
    [...objects, ...(deployer ? [deployer] : [])].some((object) => builder.bears(object)) ||
    listAt(chart, "dependencies").some((entry) => textAt(entry, "name") === interest.chartName)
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

function isStale({ lookups = [] }: Unit, answer: Answerer): boolean {
  return lookups.some(
    (lookup) => !lookup.isCertain && !isDeepStrictEqual(answer(lookup)?.body, lookup.found?.body),
  );
}

function unsettled(builder: Builder, unit: Unit, answer: Answerer): Unit {
  const { deployer, lookups = [], problems } = unit;
  if (!deployer || !builder.hasOurs()) return unit;
  const problem = gap(
    `${deployer.name} variables`,
    placeOf(deployer),
    `${deployer.kind} ${code(deployer.name)} reads from a chain of variables that loops, or is too long to follow.`,
    "Shorten the chain.",
    lookups.map((lookup) => answer(lookup)?.body),
  );
  return { ...unit, problems: [...problems, problem] };
}

/**
 * The units of a tree. Flux reads variables, values and sources from objects that any other unit may generate, render
 * or patch. So discovery is repeated with what it last found, until that would change nothing.
 */
export function settledUnits(site: Site): Unit[] {
  let answer = answerer(site.layout, []);
  let wanted: readonly Named[] = [];
  for (let round = 1; ; round += 1) {
    const builder = builderOf(site, wanted);
    const units = discover(builder, answer);
    const asking = units.filter(({ lookups }) => lookups?.length);
    const known = wanted.length;
    wanted = withTheirNeeds(
      [...wanted, ...lookupsOf(asking.filter((unit) => mayConcernUs(builder, unit)))],
      asking,
    );
    answer = answerer(site.layout, units);
    const stale = new Set(asking.filter((unit) => isStale(unit, answer)));
    if (stale.size === 0 && !builder.passedOver(wanted.slice(known))) return units;
    if (round === MOST_ROUNDS)
      return units.map((unit) => (stale.has(unit) ? unsettled(builder, unit, answer) : unit));
  }
}
