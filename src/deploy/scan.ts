import { lazy } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import type { Subject } from "../model/subject.js";
import { rootOf } from "../tree/mounts.js";
import { folderOf } from "./paths.js";
import { settingsAt } from "./repositories.js";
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

/**
 * The repositories whose objects of ours Flux or Argo CD deploys. Installing the chart does not count: the agents may
 * still be applied by hand.
 */
export function managedRoots({ kinds }: Workspace, units: readonly Unit[]): Set<string> {
  const roots = new Set<string>();
  for (const { deployer, path, objects } of units)
    if (deployer && path !== undefined && objects.some(kinds.isOurs)) roots.add(rootOf(path));
  return roots;
}

export function scanOf(workspace: Workspace, units: readonly Unit[], managed: ReadonlySet<string>): Scan {
  const { kinds } = workspace;
  const isReached = ({ deployer, leftOutBy, home }: Unit, object: Manifest): boolean => {
    if (deployer) return true;
    // What agents depend on may well be applied some other way, and counting it errs towards seeing more.
    return !leftOutBy && (!managed.has(rootOf(home)) || !kinds.isOurs(object));
  };
  const place = (object: Manifest, unit: Unit, nearby = ""): ScannedObject => {
    const placed = object.namespace
      ? object
      : { ...object, namespace: nearby || settingsAt(workspace, object.origin.path).kagent.namespace };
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
