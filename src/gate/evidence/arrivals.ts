import type { MergedPull, MergeRuns, PastRun } from "../../github/merges.js";
import type { Bypass } from "../../model/audit.js";

/** One move of a branch. */
export interface Move {
  readonly before: string;
  readonly after: string;
  /** The commits from `after` back to `before`, newest first. Only `after`, where first parents do not lead there. */
  readonly line: readonly string[];
  readonly forced: boolean;
}

/** What one pull request brought to a branch, or a run of commits that none did. */
export interface Arrival {
  readonly before: string;
  readonly commit: string;
  readonly pull?: MergedPull;
  readonly forced: boolean;
}

export function lineOf(
  before: string,
  after: string,
  parentOf: (commit: string) => string | undefined,
): string[] {
  const line: string[] = [];
  for (let commit: string | undefined = after; commit !== before; commit = parentOf(commit)) {
    if (commit === undefined) return [after];
    line.push(commit);
  }
  return line;
}

/**
 * Oldest first. A pull request's `base` may be another branch: the former name of this one, the one below it in a
 * stack, or one whose commits were then pushed here.
 */
export function arrivalsIn(
  { before, line, forced }: Move,
  branch: string,
  pullsOf: ReadonlyMap<string, readonly MergedPull[]>,
): Arrival[] {
  const arrivals: Arrival[] = [];
  line.forEach((commit, at) => {
    // A force-push can go back to a merge commit, and so undo whatever came after it.
    const pulls = forced ? [] : (pullsOf.get(commit) ?? []);
    const ending = pulls.filter((pull) => pull.commit === commit);
    const pull = ending.find(({ base }) => base === branch) ?? ending[0];
    const newer = arrivals.at(-1);
    const continues = newer?.pull ? pulls.some(({ number }) => number === newer.pull?.number) : !pull;
    const parent = line[at + 1] ?? before;
    if (newer && continues) arrivals[arrivals.length - 1] = { ...newer, before: parent };
    else arrivals.push({ before: parent, commit, pull, forced });
  });
  return arrivals.reverse();
}

export type CheckState = "green" | Extract<Bypass, `${string}-check`>;

/** The run that counted at that time, of runs that come newest first. */
export function runAt<Run extends PastRun>(runs: readonly Run[], time: number): Run | undefined {
  return runs.find(({ startedAt = 0 }) => startedAt <= time);
}

/** A merge queue goes by the check on the commit that it merges, whatever has become of the one on the head. */
export function checkStateAt(runs: MergeRuns, time: number): CheckState {
  const [head = "missing-check", merge] = [runs.head, runs.merge].map((own): CheckState => {
    const run = runAt(own, time);
    if (!run) return "missing-check";
    if ((run.completedAt ?? Infinity) > time) return "unfinished-check";
    return run.conclusion === "success" ? "green" : "red-check";
  });
  return merge === "green" ? merge : head;
}
