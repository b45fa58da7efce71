import { comparisonOf } from "../compare/compare.js";
import type { Comparison } from "../compare/comparison.js";
import type { Environment } from "../deploy/deployment.js";
import { indexInventory } from "../model/inventory-index.js";
import { isKagentObject, isUnderReview, type InventoryObject } from "../model/inventory.js";
import type { Origin } from "../model/location.js";
import type { Review } from "../model/review.js";
import type { Match } from "../policy/tree-rules.js";
import { holdsPolicy, type Organisation } from "../settings/organisation.js";
import { rootOf } from "../tree/mounts.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigsOf } from "./base-config.js";
import { newCache, type Cache } from "./cache.js";
import { conclude, fixableFindings, type Fixable } from "./conclude.js";
import { refusalFor, withPolicyFiles } from "./invalid-policy.js";
import { judgementOf, type Judgement } from "./judgement.js";
import type { Linking } from "./linked/linking.js";
import { together, withLinkedFiles } from "./linked/together.js";
import { overruledSettings, ownFileProblems } from "./own-files.js";
import { reviewPart, type PartialReview } from "./part.js";
import { problemsIn } from "./problems.js";
import { ruleValueProblems } from "./rule-values.js";
import { readTreeUnder, type SingleTree } from "./single-tree.js";
import { judgeTwice } from "./twice.js";

export interface LintInput extends Organisation {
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

export interface WithFixes extends Linted {
  readonly fixable?: readonly Fixable[];
}

type IsWanted = (origin: Origin) => boolean;

function judgeTree(
  { policy, environments }: SingleTree,
  problems: readonly Match[],
  isWanted: IsWanted,
): Judgement {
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
        problems: { base: [], head: found },
      },
      true,
    );
  const parts = environments.map((each) => {
    const { environment, inventory, surroundings } = each;
    const nothing = indexInventory({ ...inventory, objects: [] });
    return lintPart(
      problemsIn(policy, each, inventory, surroundings).filter(({ at }) => isWanted(at)),
      environment,
      comparisonOf(nothing, inventory),
    );
  });
  return judgementOf([lintPart(problems), ...parts], policy.settings);
}

/** The findings of one tree, all as new. */
export function lint(input: LintInput): Linted {
  const cache = newCache();
  return together(input, cache, (linking) => lintWith(input, cache, linking));
}

/** With the findings whose fix is certain, in place of suggestions. */
export function lintForFixes(input: LintInput, cache: Cache): WithFixes {
  return together(input, cache, (linking) => lintWith(input, cache, linking, true));
}

function lintWith(input: LintInput, cache: Cache, linking?: Linking, forFixes = false): WithFixes {
  const { tree, files, only = () => true, now } = input;
  const isWanted: IsWanted = ({ path, inputs = [] }) => only(path) || inputs.some((each) => only(each));
  const isOwn: IsWanted = (origin) => !rootOf(origin.path) && isWanted(origin);
  const configs = baseConfigsOf(tree, input, now, cache);
  const refusal = refusalFor(input, configs);
  if (refusal) return { ...refusal, hasObjects: false };
  const inSettings = [
    ...ownFileProblems(configs, holdsPolicy(input)),
    ...ruleValueProblems(configs.own.policy),
  ];
  const overruled = { base: [], head: overruledSettings(tree, configs) };
  const objects: InventoryObject[] = [];
  const judgement = judgeTwice(input, configs, overruled, true, (config) => {
    const read = readTreeUnder(config, tree, { files, cache, linking });
    for (const { inventory } of read.environments)
      for (const object of inventory.objects) objects.push(object);
    return judgeTree(
      read,
      [...inSettings, ...read.problems].filter(
        ({ at, cause }) => isWanted(at) || cause.type === "linked-unreadable",
      ),
      isOwn,
    );
  });
  const all = withLinkedFiles(withPolicyFiles(tree, input), linking);
  return {
    ...conclude(judgement, { base: all, head: all }, cache, !forFixes),
    ...(forFixes && { fixable: fixableFindings(judgement, all, cache) }),
    hasObjects: objects.some((object) => isUnderReview(object) && isKagentObject(object) && isOwn(object.at)),
  };
}
