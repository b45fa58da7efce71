import { blindSpots } from "../compare/problems.js";
import { DryRun } from "../deploy/dry-run.js";
import { hasNews, type Review } from "../model/review.js";
import type { Organisation } from "../settings/organisation.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigsOf, withoutExcuses, type BaseConfig } from "./base-config.js";
import { newCache, type Cache } from "./cache.js";
import { conclude } from "./conclude.js";
import { compareEnvironment } from "./environment.js";
import type { Reviewer } from "./examples.js";
import { refusalFor, withPolicyFiles } from "./invalid-policy.js";
import { judgementOf, type Judgement } from "./judgement.js";
import type { Linking } from "./linked/linking.js";
import { withoutTheirProblems, withoutTheirFindings } from "./linked/others.js";
import { together, withLinkedFiles } from "./linked/together.js";
import { editsDependency, unreadableLinks } from "./linked/unreadable.js";
import { lint } from "./lint.js";
import { modelTrees } from "./models.js";
import { reviewOwnFiles, type OwnFiles } from "./own-files.js";
import { reviewPart } from "./part.js";
import { surroundingsIn } from "./problems.js";
import { onlyAgentsEdited, reuseAcross, reuseFromCache } from "./reuse.js";
import { judgeTwice } from "./twice.js";
import { looksUnrelated } from "./unrelated.js";

export interface ReviewInput extends Organisation {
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

type Run = ReviewInput &
  Required<Pick<ReviewInput, "existing" | "suggestions" | "cache">> & {
    readonly linking?: Linking;
    readonly files?: readonly string[];
    readonly unwaived?: boolean;
  };

/** What agents can do on the head that they could not on the base, what is wrong, and who has to agree. */
export function review(given: ReviewInput): Review {
  const { existing = true, suggestions = true, cache = newCache() } = given;
  const input = { ...given, existing, suggestions, cache };
  return (existing ? undefined : reviewIfUnrelated(input)) ?? run(input);
}

/** The empty review of a change that cannot affect agents, found without running kustomize or helm. */
export function reviewIfUnrelated(input: ReviewInput & { readonly cache: Cache }): Review | undefined {
  if (!looksUnrelated(input.base, input.head, input.cache.parsed)) return undefined;
  // What a build makes decides which linked repositories count, so with them there is no dry run.
  const dryRun = input.linked?.length ? undefined : new DryRun();
  const result = run({ ...input, existing: false, suggestions: false }, dryRun);
  return (dryRun?.isSameForBoth ?? true) && !hasNews(result) ? result : undefined;
}

/** The review by which `lint --fix` checks itself. It reads the named `files` too, and no setting excuses an error. */
export function reviewUnwaived(input: ReviewInput & Pick<Run, "cache" | "files">): Review {
  return run({ ...input, existing: false, suggestions: false, unwaived: true });
}

export const reviewOrLint: Reviewer = (base, head, around) =>
  base ? review({ ...around, base, head }) : lint({ ...around, tree: head });

function run(input: Run, dryRun?: DryRun): Review {
  return together(input, input.cache, (linking) => runWith({ ...input, linking }, dryRun));
}

function runWith(input: Run, dryRun?: DryRun): Review {
  const { base, head, now, existing, suggestions, cache } = input;
  const configs = baseConfigsOf(base, input, now, cache);
  const refusal = refusalFor(input, configs);
  if (refusal) return refusal;
  const ownFiles = reviewOwnFiles(input, configs, reviewOrLint);
  const judgement = judgeTwice(input, configs, ownFiles.overruled, existing, (config) =>
    judgeUnder(input.unwaived ? withoutExcuses(config, now) : config, input, ownFiles, dryRun),
  );
  const whole = (tree: Tree): Tree => withLinkedFiles(withPolicyFiles(tree, input), input.linking);
  return conclude(judgement, { base: whole(base), head: whole(head) }, cache, suggestions);
}

function judgeUnder(config: BaseConfig, input: Run, ownFiles: OwnFiles, dryRun?: DryRun): Judgement {
  const { base, head, existing, cache, linking } = input;
  const { policy } = config;
  const trees = modelTrees(base, head, config, { cache, dryRun, files: input.files }, linking);
  const surroundings = { base: surroundingsIn(trees.base, policy), head: surroundingsIn(trees.head, policy) };
  reuseAcross(trees.base.environments);
  const pairs = trees.head.environments.flatMap((after, index) => {
    const before = trees.base.environments[index];
    return before ? [{ base: before, head: after }] : [];
  });
  const edited = onlyAgentsEdited(pairs);
  const environments = pairs.map((pair, index) => {
    if (!dryRun) reuseFromCache(pair.base, cache);
    const compared = compareEnvironment(policy, pair, surroundings, existing, edited?.[index]);
    return linking
      ? withoutTheirFindings(reviewPart(policy, withoutTheirProblems(compared, pair), existing))
      : reviewPart(policy, compared, existing);
  });

  // Settings, and files that cannot be read, belong to no one environment.
  const problems = {
    base: [...ownFiles.problems.base, ...(trees.base.deployment?.problems ?? [])],
    head: [...ownFiles.problems.head, ...(trees.head.deployment?.problems ?? [])],
  };
  const isUnrelated = (): boolean =>
    looksUnrelated(base, head, cache.parsed) &&
    blindSpots(problems.base, problems.head).length === 0 &&
    environments.every(
      ({ changes, findings }) =>
        changes.length === 0 && findings.every(({ finding }) => finding.state === "existing"),
    ) &&
    !editsDependency(
      base,
      head,
      [trees.base, trees.head].flatMap(({ deployment }) => deployment ?? []),
    );
  if (linking && linking.links.errors.size > 0 && !isUnrelated())
    problems.head.push(...unreadableLinks(linking, base, head));
  const differences = [...ownFiles.differences, ...blindSpots(problems.base, problems.head)];
  return judgementOf(
    [...environments, reviewPart(policy, { differences, problems }, existing)],
    policy.settings,
  );
}
