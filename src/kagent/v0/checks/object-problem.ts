import type { CheckCause } from "../../../model/causes/checks.js";
import type { KeyPath } from "../../../model/location.js";
import type { Problem } from "../../../model/problem.js";

/** A problem of the object at hand. */
export interface ObjectProblem extends Pick<Problem, "atMost" | "autofix" | "rejectsAgent"> {
  readonly cause: CheckCause;
  /** Where it is not the cause's type. */
  readonly rule?: string;
  readonly keys: KeyPath;
  readonly key?: string;
}
