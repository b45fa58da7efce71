import { DryRun } from "../deploy/dry-run.js";
import { hasNews, type Review } from "../model/review.js";
import { rate } from "../policy/rate.js";
import type { Tree } from "../tree/tree.js";
import { newCache, type Cache } from "./cache.js";
import { conclude } from "./conclude.js";
import { blindSpots, reviewEnvironment, type PartialReview } from "./environment.js";
import { grade } from "./grade.js";
import { judge } from "./inspect.js";
import { ownFileChanges, settingsProblems } from "./own-files.js";
import { reuseFromCache } from "./reuse.js";
import { baseConfigOf, stage } from "./stage.js";
import { looksUnrelated } from "./unrelated.js";

export interface ReviewInput {
  readonly base: Tree;
  /** The pull request, merged into the base. */
  readonly head: Tree;
  /** Decides which waivers have expired. */
  readonly now: Date;
  /** False leaves out the findings that the base already has. What the change cannot reach is then not analysed. */
  readonly existing?: boolean;
  /** Pass the same one again to skip what has not changed. */
  readonly cache?: Cache;
}

/** What agents can do on the head that they could not on the base, what is wrong, and who has to agree. */
export function review({ base, head, now, existing = true, cache = newCache() }: ReviewInput): Review {
  const input = { base, head, now, existing, cache };
  return (existing ? undefined : reviewIfUnrelated(input)) ?? run(input);
}

/** The empty review of a change that cannot affect agents, found without running kustomize or helm. */
export function reviewIfUnrelated(input: Required<Omit<ReviewInput, "existing">>): Review | undefined {
  if (!looksUnrelated(input.base, input.head, input.cache.parsed)) return undefined;
  const rehearsal = new DryRun();
  const result = run({ ...input, existing: false }, rehearsal);
  return rehearsal.isSameForBoth && !hasNews(result) ? result : undefined;
}

function run({ base, head, now, existing, cache }: Required<ReviewInput>, rehearsal?: DryRun): Review {
  // A pull request never supplies its own policy. The head's is read only to see whether it is broken.
  const ground = baseConfigOf(base, now, cache);
  const { policy } = ground;
  const proposed = baseConfigOf(head, now, cache).policy;
  const staging = stage(base, head, ground, { cache, rehearsal });

  if (!rehearsal) for (const staged of staging.base.values()) reuseFromCache(staged, cache);
  const environments = [...staging.head].flatMap(([id, after]) => {
    const before = staging.base.get(id);
    return before ? [reviewEnvironment(policy, staging, { base: before, head: after }, existing)] : [];
  });

  // Settings, and files that cannot be read, belong to no one environment.
  const before = [...settingsProblems(policy), ...(staging.deployed.base?.problems ?? [])];
  const after = [...settingsProblems(proposed), ...(staging.deployed.head?.problems ?? [])];
  const differences = [...ownFileChanges(base, head, policy), ...blindSpots(before, after)];
  const { rated, failures } = rate(policy, differences, "", []);
  const findings = grade(judge(policy, before), judge(policy, [...after, ...failures]));

  const parts = [...environments, { changes: rated, findings, agents: [] }];
  return conclude(existing ? parts : parts.map(withoutExisting), policy.settings, { base, head }, cache);
}

function withoutExisting(part: PartialReview): PartialReview {
  return { ...part, findings: part.findings.filter(({ state }) => state !== "existing") };
}
