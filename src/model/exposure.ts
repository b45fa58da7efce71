import type { Labels } from "./network.js";
import type { Place } from "./problem.js";
import type { DependencySetting } from "./setting.js";
import type { Subject } from "./subject.js";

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
  /** The settings of all that stands in the way. Each has the name of its guard as `container`. */
  readonly guards: readonly DependencySetting[];
  readonly at: Place;
}

/** A Service of kagent's chart that asks nobody to log in. */
export interface OpenService {
  readonly service: Subject;
  readonly podLabels: Labels;
}
