import type { ClusterObject } from "../../cluster/cluster.js";
import { placeOf } from "../../manifests/manifest.js";
import type { CheckCause } from "../../model/causes/checks.js";
import type { CompileCause } from "../../model/causes/compile.js";
import type { ReferenceCause } from "../../model/causes/references.js";
import type { KeyPath } from "../../model/location.js";
import type { Problem } from "../../model/problem.js";

/** A problem of the object at hand. */
export interface ObjectProblem extends Pick<Problem, "atMost" | "autofix" | "rejectsAgent"> {
  readonly cause: CheckCause | CompileCause | ReferenceCause;
  /** Where it is not the cause's type. */
  readonly rule?: string;
  readonly keys: KeyPath;
  readonly key?: string;
}

export function located(object: ClusterObject, problems: readonly ObjectProblem[]): Problem[] {
  return problems.map(({ keys, key = "", cause, rule = cause.type, ...rest }) => ({
    rule,
    subject: object.subject,
    key,
    cause,
    at: placeOf(object, keys),
    ...rest,
  }));
}
