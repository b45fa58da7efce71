import { ownFileChanges } from "../compare/own-files.js";
import { blindSpots } from "../compare/problems.js";
import { DryRun } from "../deploy/dry-run.js";
import { hasNews, type Review } from "../model/review.js";
import { settingsProblems } from "../policy/judge.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigOf } from "./base-config.js";
import { newCache, type Cache } from "./cache.js";
import { conclude } from "./conclude.js";
import { compareEnvironment } from "./environment.js";
import { modelTrees } from "./models.js";
import { reviewPart } from "./part.js";
import { surroundingsIn } from "./problems.js";
import { onlyAgentsEdited, reuseAcross, reuseFromCache } from "./reuse.js";
import { looksUnrelated } from "./unrelated.js";

export interface ReviewInput {
  readonly base: Tree;
  /** The pull request, merged into the base. */
  readonly head: Tree;
  /** Decides which waivers have expired. */
  readonly now: Date;
  /** False leaves out the findings that the base already has, which is quicker. */
  readonly existing?: boolean;
  /** False leaves out the suggested edits, which only comments on a pull request's lines show. */
  readonly suggestions?: boolean;
  /** Pass the same one again to skip what has not changed. */
  readonly cache?: Cache;
}

/** What agents can do on the head that they could not on the base, what is wrong, and who has to agree. */
export function review({
  base,
  head,
  now,
  existing = true,
  suggestions = true,
  cache = newCache(),
}: ReviewInput): Review {
  const input = { base, head, now, existing, suggestions, cache };
  return (existing ? undefined : reviewIfUnrelated(input)) ?? run(input);
}

/** The empty review of a change that cannot affect agents, found without running kustomize or helm. */
export function reviewIfUnrelated(
  input: Required<Omit<ReviewInput, "existing" | "suggestions">>,
): Review | undefined {
  if (!looksUnrelated(input.base, input.head, input.cache.parsed)) return undefined;
  const dryRun = new DryRun();
  const result = run({ ...input, existing: false, suggestions: false }, dryRun);
  return dryRun.isSameForBoth && !hasNews(result) ? result : undefined;
}

function run(
  { base, head, now, existing, suggestions, cache }: Required<ReviewInput>,
  dryRun?: DryRun,
): Review {
  const config = baseConfigOf(base, now, cache);
  const { policy } = config;
  const trees = modelTrees(base, head, config, { cache, dryRun });
  const surroundings = { base: surroundingsIn(trees.base, policy), head: surroundingsIn(trees.head, policy) };
  reuseAcross(trees.base.environments);
  const pairs = trees.head.environments.flatMap((after, index) => {
    const before = trees.base.environments[index];
    return before ? [{ base: before, head: after }] : [];
  });
  const edited = onlyAgentsEdited(pairs);
  const environments = pairs.map((pair, index) => {
    if (!dryRun) reuseFromCache(pair.base, cache);
    return reviewPart(
      policy,
      compareEnvironment(policy, pair, surroundings, existing, edited?.[index]),
      existing,
    );
  });

  // Settings, and files that cannot be read, belong to no one environment.
  const edits = ownFileChanges(base, head, policy.problems);
  // A pull request never supplies its own policy. The head's is read only to see whether it is broken.
  const proposed = edits.length > 0 ? baseConfigOf(head, now, cache).policy : policy;
  const problems = {
    base: [...settingsProblems(policy), ...(trees.base.deployment?.problems ?? [])],
    head: [...settingsProblems(proposed), ...(trees.head.deployment?.problems ?? [])],
  };
  const rest = reviewPart(
    policy,
    { differences: [...edits, ...blindSpots(problems.base, problems.head)], problems },
    existing,
  );
  return conclude([...environments, rest], policy.settings, { base, head }, cache, suggestions);
}
