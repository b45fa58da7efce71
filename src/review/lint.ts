import { newCache } from "./cache.js";
import type { Deployment } from "../deploy/deployment.js";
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
  const problems = [...staging.head.values()].flatMap((staged) =>
    judge(policy, inspect(policy, staging, "head", staged), staged.environment.name),
  );
  const findings = grade(
    [],
    [
      ...judge(policy, [...settingsProblems(policy), ...(staging.deployed.head?.problems ?? [])]),
      ...problems,
    ].filter(({ at }) => only(at.path)),
  );
  return conclude(
    [{ changes: [], findings, agents: [] }],
    policy.settings,
    { base: tree, head: tree },
    cache,
  );
}

/** Why each file with kagent objects is, or is not, deployed. Settings come from `base`. */
export function explainDeployment(tree: Tree, now: Date, base = tree): ReturnType<Deployment["explain"]> {
  const cache = newCache();
  return stage(undefined, tree, groundOf(base, now, cache), { cache }).deployed.head?.explain() ?? [];
}
