import { comparisonOf } from "../compare/compare.js";
import type { Comparison } from "../compare/comparison.js";
import type { Environment } from "../deploy/deployment.js";
import { indexInventory } from "../model/inventory-index.js";
import { isKagentObject, isUnderReview } from "../model/inventory.js";
import type { Origin } from "../model/location.js";
import type { Review } from "../model/review.js";
import type { Match } from "../policy/tree-rules.js";
import type { Tree } from "../tree/tree.js";
import { conclude } from "./conclude.js";
import { reviewPart, type PartialReview } from "./part.js";
import { problemsIn } from "./problems.js";
import { readTree } from "./single-tree.js";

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
  const { policy, environments, problems, cache } = readTree(tree, now, { files });
  const lintPart = (
    found: readonly Match[],
    environment?: Environment,
    comparison?: Comparison,
  ): PartialReview =>
    reviewPart(
      policy,
      {
        environment,
        comparison,
        differences: [],
        problems: { base: [], head: found.filter(({ at }) => isWanted(at)) },
      },
      true,
    );
  const parts = environments.map((each) => {
    const { environment, inventory, surroundings } = each;
    const nothing = indexInventory({ ...inventory, objects: [] });
    return lintPart(
      problemsIn(policy, each, inventory, surroundings),
      environment,
      comparisonOf(nothing, inventory),
    );
  });
  const review = conclude([lintPart(problems), ...parts], policy.settings, { base: tree, head: tree }, cache);
  const hasObjects = environments.some(({ inventory }) =>
    inventory.objects.some(
      (object) => isUnderReview(object) && isKagentObject(object) && isWanted(object.at),
    ),
  );
  return { ...review, hasObjects };
}
