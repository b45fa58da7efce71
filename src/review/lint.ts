import { newCache } from "./cache.js";
import { isUnderReview } from "../kagent/cluster.js";
import { isKagent } from "../kagent/kinds.js";
import type { Origin } from "../model/location.js";
import type { Review } from "../model/review.js";
import type { Tree } from "../tree/tree.js";
import { conclude } from "./conclude.js";
import { grade } from "./grade.js";
import { inspect, judge } from "./inspect.js";
import { settingsProblems } from "./own-files.js";
import { baseConfigOf, stage } from "./stage.js";

export interface LintInput {
  readonly tree: Tree;
  /** Read as manifests whatever their names. */
  readonly files?: readonly string[];
  /** The paths whose findings are wanted, with those of what they patch. References resolve in the whole tree. */
  readonly only?: (path: string) => boolean;
  readonly now: Date;
}

export interface Linted extends Review {
  /** False when the wanted paths yield no kagent object, so that having no findings says nothing. */
  readonly hasObjects: boolean;
}

/** The findings of one tree, all as new. */
export function lint({ tree, files, only = () => true, now }: LintInput): Linted {
  const isWanted = ({ path, inputs = [] }: Origin): boolean =>
    only(path) || inputs.some((each) => only(each));
  const cache = newCache();
  const ground = baseConfigOf(tree, now, cache);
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
    ].filter(({ at }) => isWanted(at)),
  );
  const review = conclude(
    [{ changes: [], findings, agents: [] }],
    policy.settings,
    { base: tree, head: tree },
    cache,
  );
  const hasObjects = [...staging.head.values()].some(({ scene }) =>
    [...scene.cluster.all.values()].some(
      (object) => isUnderReview(object) && isKagent(object) && isWanted(object.origin),
    ),
  );
  return { ...review, hasObjects };
}
