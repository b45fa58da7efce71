import { listPushesSince } from "../../github/activity.js";
import type { PullRequest } from "../../github/pulls.js";
import { git } from "../../tree/git.js";
import { FetchError, type Mirror } from "../../tree/mirror.js";
import { remoteOf } from "../evaluate.js";
import { lineOf, type Move } from "../evidence/arrivals.js";
import type { Gate } from "../gate.js";

export interface PastMove extends Move {
  /** GitHub's time of the push. Where it has forgotten that, the commit's own. */
  readonly at: number;
  readonly by?: string;
  /** It is in GitHub's list of pushes. */
  readonly isListed: boolean;
  /** A force-push has removed one of its ends. */
  readonly isLost: boolean;
}

export interface PastCommit {
  readonly parent: string;
  readonly at: number;
  readonly author: string;
}

export interface History {
  /** Newest first. */
  readonly moves: readonly PastMove[];
  readonly commits: ReadonlyMap<string, PastCommit>;
}

/** Git knows it in every repository. It stands for the parent of a first commit. */
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

function readCommits({ repository }: Mirror, tips: readonly string[]): Map<string, PastCommit> {
  const options = ["--first-parent", "-z", "--encoding=UTF-8", "--format=%H%n%P%n%ct%n%an"];
  const log = git(repository, ["log", ...options, "--ignore-missing", "--stdin"], `${tips.join("\n")}\n`);
  return new Map(
    [...log.toString().matchAll(/(\w+)\n(\w+)?[^\n]*\n(\d*)\n([^\0]*)\0/g)].map(
      ([, id = "", parent = EMPTY_TREE, seconds, author = ""]) => [
        id,
        { parent, at: Number(seconds) * 1000, author },
      ],
    ),
  );
}

/**
 * How the default branch came to be what it is. GitHub's list of pushes comes first, since an author chooses a
 * commit's date, and a force-push leaves no trace in git.
 */
export async function readHistory(
  gate: Gate,
  repository: PullRequest["repository"],
  since: number,
): Promise<History> {
  const { mirror } = gate;
  const pushes = await listPushesSince(gate.api, repository.defaultBranch, since);
  const remote = await remoteOf(gate, repository);
  const tip = (await mirror.branches(remote, repository.defaultBranch)).get(repository.defaultBranch);
  if (!tip) return { moves: [], commits: new Map() };
  await mirror.fetch(remote, { tip });
  const ends = [tip, ...pushes.flatMap(({ before, after }) => [after, before])];
  let commits = readCommits(mirror, ends);
  for (const commit of ends) {
    if (commits.has(commit)) continue;
    try {
      await mirror.fetch(remote, { [`removed/${commit}`]: commit });
      commits = readCommits(mirror, ends);
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
    }
  }

  const moves: PastMove[] = [];
  const parentOf = (commit: string): string | undefined => commits.get(commit)?.parent;
  const add = (
    before: string,
    after: string,
    known: Pick<PastMove, "at" | "by" | "forced" | "isListed">,
  ): void => {
    const isLost = !commits.has(after) || (before !== EMPTY_TREE && !commits.has(before));
    moves.push({ ...known, before, after, line: lineOf(before, after, parentOf), isLost });
  };
  const addUnlisted = (before: string, after: string): void => {
    const line = lineOf(before, after, parentOf);
    line.forEach((commit, index) => {
      const at = commits.get(commit)?.at ?? moves.at(-1)?.at ?? since;
      add(line[index + 1] ?? before, commit, { at, forced: false, isListed: false });
    });
  };
  let reached = tip;
  for (const { before, after, at, by, forced } of pushes) {
    addUnlisted(after, reached);
    add(before, after, { at, by, forced, isListed: true });
    reached = before;
  }
  if ((pushes.at(-1)?.at ?? Infinity) >= since) addUnlisted(EMPTY_TREE, reached);
  return { moves, commits };
}
