import type { Manifest } from "../manifests/manifest.js";
import { lazy } from "../model/collections.js";
import type { Subject } from "../model/subject.js";
import type { Site } from "./built.js";
import { folderOf, UNDEPLOYED_FOLDERS } from "./paths.js";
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
  const place = (object: Manifest, unit: Unit, nearby = ""): Placed => {
    const placed = object.namespace ? object : { ...object, namespace: nearby || settings.kagent.namespace };
    return { object: placed, subject: interest.subjectOf(placed), unit };
  };
  const reached: Placed[] = [];
  const [deployed, rest]: [Manifest[], { object: Manifest; unit: Unit }[]] = [[], []];
  for (const unit of units) {
    for (const object of unit.objects.filter(interest.matters)) {
      if (!isReached(unit, object)) rest.push({ object, unit });
      else {
        deployed.push(object);
        reached.push(place(object, unit));
      }
    }
  }
  const neighbours = lazy(
    () => new Map(deployed.map(({ origin, namespace }) => [folderOf(origin.path), namespace])),
  );
  const deployedBodies = lazy(() => new Set(deployed.map(({ body }) => body)));
  // An overlay that nothing deploys adds nothing by including a base that is deployed.
  const unreached = rest
    .filter(({ object }) => !deployedBodies().has(object.body))
    .map(({ object, unit }) => place(object, unit, neighbours().get(folderOf(object.origin.path))));
  return { site, units, reached, unreached };
}
