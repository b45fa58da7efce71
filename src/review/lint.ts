import { newCache } from "../deploy/cache.js";
import type { Review } from "../model/review.js";
import type { Tree } from "../tree/tree.js";
import { conclude } from "./conclude.js";
import { grade } from "./grade.js";
import { inspect, judge } from "./inspect.js";
import { settingsProblems } from "./own-files.js";
import { groundOf, stage } from "./stage.js";

export interface LintInput {
  readonly tree: Tree;
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
  /** The paths whose findings are wanted. References resolve in the whole tree. */
  readonly only?: (path: string) => boolean;
  readonly now: Date;
}

/** The findings of one tree, all as new. */
export function lint({ tree, files, only = () => true, now }: LintInput): Review {
  const cache = newCache();
  const ground = groundOf(tree, now, cache);
  const { policy } = ground;
  const staging = stage(undefined, tree, ground, { cache, files });
  const problems = [...staging.head].flatMap(([name, staged]) =>
    judge(policy, inspect(policy, staging, "head", staged, staged.scene.cluster.objects.keys()), name),
  );
  const findings = grade(
    [],
    [...judge(policy, settingsProblems(policy)), ...problems].filter(({ at }) => only(at.path)),
  );
  return conclude([{ changes: [], findings, agents: [] }], policy.settings, { base: tree, head: tree });
}
