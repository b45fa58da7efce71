import { lazy } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import type { Subject } from "../model/subject.js";
import { folderOf } from "./paths.js";
import { isForm, isSample } from "./samples.js";
import type { Unit } from "./unit.js";
import type { Workspace } from "./workspace.js";

/** One object, with its final namespace and the unit that yields it. */
export interface ScannedObject {
  readonly object: Manifest;
  readonly subject: Subject;
  readonly unit: Unit;
}

/** One side, sorted into what is deployed and what nothing reaches. */
export interface Scan {
  readonly workspace: Workspace;
  readonly units: readonly Unit[];
  readonly reached: readonly ScannedObject[];
  readonly unreached: readonly ScannedObject[];
  /** Whether two of `reached` have one subject. */
  readonly hasDuplicates: boolean;
}

/** Installing the chart does not count: the agents may still be applied by hand. */
export function isManaged({ kinds }: Workspace, units: readonly Unit[]): boolean {
  return units.some(
    ({ deployer, path, objects }) => deployer && path !== undefined && objects.some(kinds.isOurs),
  );
}

export function scanOf(workspace: Workspace, units: readonly Unit[], managed: boolean): Scan {
  const { kinds, settings } = workspace;
  const isReached = ({ deployer, leftOutBy }: Unit, object: Manifest): boolean => {
    if (deployer) return true;
    // What agents depend on may well be applied some other way, and counting it errs towards seeing more.
    return !leftOutBy && (!managed || !kinds.isOurs(object));
  };
  const place = (object: Manifest, unit: Unit, nearby = ""): ScannedObject => {
    const placed = object.namespace ? object : { ...object, namespace: nearby || settings.kagent.namespace };
    return { object: placed, subject: kinds.subjectOf(placed), unit };
  };
  const reached: ScannedObject[] = [];
  const [deployed, rest]: [Manifest[], { object: Manifest; unit: Unit }[]] = [[], []];
  for (const unit of units) {
    const isSetAside = isSample(unit) || isForm(unit, kinds.isOurs);
    for (const object of unit.objects) {
      if (isSetAside || !isReached(unit, object)) rest.push({ object, unit });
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
  const subjects = new Set<Subject>();
  for (const { subject } of reached) subjects.add(subject);
  return { workspace, units, reached, unreached, hasDuplicates: subjects.size < reached.length };
}
