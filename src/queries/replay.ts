import { InputError } from "../model/errors.js";
import type { ReplayedCommit, ReplayTotals, ReplayVerdict } from "../model/replay.js";
import type { Review } from "../model/review.js";
import { RISKS } from "../model/risk.js";
import { newCache, type Cache } from "../review/cache.js";
import { review } from "../review/review.js";
import { gitTree } from "../tree/git-tree.js";
import type { Repository } from "../tree/git.js";
import type { PastCommit } from "../tree/history.js";
import { memoryTree } from "../tree/memory-tree.js";

/** A review, or why there is none. */
export type Replayed = { readonly commit: PastCommit } & (
  { readonly review: Review } | { readonly verdict: "refused" | "skipped"; readonly reason: string }
);

const BLOCKING: readonly ReplayVerdict[] = ["needs-approval", "fail", "refused"];
const VERDICTS: readonly ReplayVerdict[] = ["pass", ...BLOCKING, "skipped"];
const CUT_OFF = "Its parent is not in this shallow clone. `git fetch --unshallow` brings the rest.";

/** Each commit against its first parent, with the settings and the waivers of its own day. */
export function* replay(repository: Repository, commits: readonly PastCommit[]): Generator<Replayed> {
  const cache = newCache();
  for (const commit of commits) yield replayOne(repository, commit, cache);
}

function replayOne(repository: Repository, commit: PastCommit, cache: Cache): Replayed {
  if (commit.cutOff) return { commit, verdict: "skipped", reason: CUT_OFF };
  try {
    const base = commit.parent ? gitTree(repository, commit.parent) : memoryTree({});
    const head = gitTree(repository, commit.id);
    return { commit, review: review({ base, head, now: commit.date, cache }) };
  } catch (error) {
    if (error instanceof InputError) return { commit, verdict: "refused", reason: error.message };
    throw error;
  }
}

/** Blocking goes by the verdict whatever `enforce` says, so that a trial shows what enforcing would cost. */
export function totalsOf(commits: readonly ReplayedCommit[]): ReplayTotals {
  const countBy = (key: "verdict" | "risk", values: readonly string[]): Record<string, number> =>
    Object.fromEntries(values.map((value) => [value, commits.filter((each) => each[key] === value).length]));
  return {
    commits: commits.filter(({ verdict }) => verdict !== "skipped").length,
    blocked: commits.filter(({ verdict }) => BLOCKING.includes(verdict)).length,
    verdicts: countBy("verdict", VERDICTS),
    risks: countBy("risk", RISKS),
  };
}
