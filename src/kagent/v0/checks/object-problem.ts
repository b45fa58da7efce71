import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";

/** A problem of the object at hand. */
export interface ObjectProblem extends Omit<Problem, "subject" | "at" | "key"> {
  readonly keys: KeyPath;
  readonly key?: string;
}
