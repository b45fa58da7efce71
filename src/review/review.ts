import { newCache, type Cache } from "../deploy/cache.js";
import type { Review } from "../model/review.js";
import { rate } from "../policy/rate.js";
import type { Tree } from "../tree/tree.js";
import { conclude } from "./conclude.js";
import { blindSpots, reviewEnvironment } from "./environment.js";
import { grade } from "./grade.js";
import { judge } from "./inspect.js";
import { ownFileChanges, settingsProblems } from "./own-files.js";
import { groundOf, stage } from "./stage.js";

export interface ReviewInput {
  readonly base: Tree;
  /** The pull request, merged into the base. */
  readonly head: Tree;
  /** Decides which waivers have expired. */
  readonly now: Date;
  /** Pass the same one again to skip parsing what has not changed. */
  readonly cache?: Cache;
}

/** What agents can do on the head that they could not on the base, what is wrong, and who has to agree. */
export function review({ base, head, now, cache = newCache() }: ReviewInput): Review {
  // A pull request never supplies its own policy. The head's is read only to see whether it is broken.
  const ground = groundOf(base, now, cache);
  const { policy } = ground;
  const proposed = groundOf(head, now, cache).policy;

  const staging = stage(base, head, ground, { cache });
  const environments = [...staging.head].flatMap(([name, after]) => {
    const before = staging.base.get(name);
    return before ? [reviewEnvironment(policy, staging, before, after)] : [];
  });

  // Settings, and files that cannot be read, belong to no one environment.
  const before = [...settingsProblems(policy), ...(staging.deployed.base?.problems ?? [])];
  const after = [...settingsProblems(proposed), ...(staging.deployed.head?.problems ?? [])];
  const { rated, failures } = rate(
    policy,
    [...ownFileChanges(base, head, policy), ...blindSpots(before, after)],
    "",
    [],
  );
  const findings = grade(judge(policy, before), judge(policy, [...after, ...failures]));

  return conclude([...environments, { changes: rated, findings, agents: [] }], policy.settings, {
    base,
    head,
  });
}
