import type { Labels } from "./network.js";
import type { Place } from "./problem.js";
import type { DependencySetting } from "./setting.js";
import type { Subject } from "./subject.js";

/** A setting of something that stands in the way. `container` is the sort of guard that it belongs to. */
export interface Guard extends DependencySetting {
  /** The object that holds it, if that is not the route itself. */
  readonly holder?: Subject;
}

/** One way in from outside the cluster to a Service of kagent's own. */
export interface Exposure {
  /** The Ingress, route or Service that opens it. */
  readonly subject: Subject;
  readonly service: Subject;
  /** The ingress class, the Gateway or the type of Service. */
  readonly through: string;
  /** Empty for any. */
  readonly host: string;
  readonly prefix: string;
  readonly guards: readonly Guard[];
  readonly at: Place;
}

/** A Service of kagent's chart that asks nobody to log in. */
export interface OpenService {
  readonly service: Subject;
  readonly podLabels: Labels;
}
