import type { Manifest } from "../manifests/manifest.js";
import { groupBy } from "../model/collections.js";
import type { Subject } from "../model/subject.js";
import type { Site } from "./built.js";
import { UNDEPLOYED_FOLDERS } from "./discover.js";
import { folderOf } from "./paths.js";
import type { Unit } from "./unit.js";

/** One object that matters, with its final namespace and the unit that yields it. */
export interface Placed {
  readonly object: Manifest;
  readonly subject: Subject;
  readonly unit: Unit;
}

/** One side, sorted into what is deployed and what nothing reaches. */
export interface Survey {
  readonly site: Site;
  readonly units: readonly Unit[];
  readonly reached: readonly Placed[];
  readonly unreached: readonly Placed[];
}

/** Installing the chart does not count: the agents may still be applied by hand. */
export function isManaged({ interest }: Site, units: readonly Unit[]): boolean {
  return units.some(({ deployer, objects }) => deployer && objects.some(interest.isOurs));
}

export function surveyOf(site: Site, units: readonly Unit[], managed: boolean): Survey {
  const { interest, settings } = site;
  const isReached = ({ deployer, leftOutBy, id }: Unit, object: Manifest): boolean => {
    if (deployer) return true;
    // What agents depend on may well be applied some other way, and counting it errs towards seeing more.
    return !leftOutBy && (!managed || (!interest.isOurs(object) && !UNDEPLOYED_FOLDERS.test(id)));
  };
  const all = units.flatMap((unit) =>
    unit.objects
      .filter(interest.matters)
      .map((object) => ({ object, unit, reached: isReached(unit, object) })),
  );
  const neighbours = new Map(
    all
      .filter(({ reached }) => reached)
      .map(({ object }) => [folderOf(object.origin.path), object.namespace]),
  );
  const sorted = groupBy(all, ({ reached }) => reached);
  const place = ({ object, unit, reached }: (typeof all)[number]): Placed => {
    const namespace =
      object.namespace ||
      (reached ? "" : (neighbours.get(folderOf(object.origin.path)) ?? "")) ||
      settings.kagent.namespace;
    const placed = namespace === object.namespace ? object : { ...object, namespace };
    return { object: placed, subject: interest.subjectOf(placed), unit };
  };
  const deployedBodies = new Set(sorted.get(true)?.map(({ object }) => object.body));
  return {
    site,
    units,
    reached: sorted.get(true)?.map(place) ?? [],
    // An overlay that nothing deploys adds nothing by including a base that is deployed.
    unreached:
      sorted
        .get(false)
        ?.filter(({ object }) => !deployedBodies.has(object.body))
        .map(place) ?? [],
  };
}
