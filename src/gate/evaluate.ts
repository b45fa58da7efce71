import type { PullRequest } from "../github/pulls.js";
import { unique } from "../model/collections.js";
import type { Review } from "../model/review.js";
import type { Remote } from "../tree/mirror.js";
import type { Gate } from "./gate.js";
import { basisOf, type Basis } from "./organisation/basis.js";
import { locate, openSurroundings, type Surroundings } from "./organisation/surroundings.js";
import { placesIn, type Places } from "./places.js";
import type { ReviewRequest } from "./reviewer.js";

type Repository = PullRequest["repository"];

/** A head, and the commit that it is merged into. `name` says what to keep them under in the mirror. */
export interface Commits {
  readonly repository: Repository;
  readonly name: string;
  readonly base: string;
  readonly head: string;
  /** For a push, whose head is taken as it is. */
  readonly hasLanded?: boolean;
}

export interface Conflict {
  readonly conflicts: readonly string[];
}

export interface Evaluation {
  readonly review: Review;
  readonly places: Places;
  /** Undefined with no policy. */
  readonly basis?: Basis;
}

interface Prepared {
  readonly request: ReviewRequest;
  readonly surroundings?: Surroundings;
}

export async function remoteOf(gate: Gate, { cloneUrl, megabytes }: Repository): Promise<Remote> {
  return { url: cloneUrl, megabytes, token: await gate.gitToken() };
}

/** Asked of git, which costs no API call. */
export async function targetTip(
  gate: Gate,
  { repository, target }: Pick<PullRequest, "repository" | "target">,
): Promise<string> {
  return gate.mirror.tip(await remoteOf(gate, repository), target);
}

export function commitsOf({ repository, number, head }: PullRequest, base: string): Commits {
  return { repository, name: String(number), base, head };
}

export async function prepare(
  gate: Gate,
  { repository, name, base, head, hasLanded }: Commits,
): Promise<Prepared | Conflict> {
  await gate.mirror.fetch(await remoteOf(gate, repository), {
    [`${name}/base`]: base,
    [`${name}/head`]: head,
  });
  const result = hasLanded ? ({ merged: true, treeId: head } as const) : await gate.mirror.merge(base, head);
  if (!result.merged) return result;
  const surroundings = await locate(gate);
  const request = {
    mirrorDirectory: gate.mirror.repository.directory,
    baseTreeId: base,
    mergedTreeId: result.treeId,
    time: gate.now(),
    organisation:
      surroundings && gate.neighbours && (await openSurroundings(gate, gate.neighbours, surroundings)),
  };
  return { request, surroundings };
}

/** Reviews the head merged into the base. It writes nothing to GitHub. */
export async function evaluate(gate: Gate, commits: Commits): Promise<Evaluation | Conflict> {
  const prepared = await prepare(gate, commits);
  if ("conflicts" in prepared) return prepared;
  const { request, surroundings } = prepared;
  const [review, headTreeId] = await Promise.all([gate.review(request), gate.mirror.treeOf(commits.head)]);
  const paths = unique(
    [...review.changes, ...review.findings].flatMap(({ location }) =>
      location.repository ? [] : location.path,
    ),
  );
  const lines = await gate.mapLines({ ...request, headTreeId, paths });
  const others = surroundings ? [surroundings.policy, ...surroundings.linked] : [];
  // Of a link whose fetch failed, the review could not say what it would have read.
  const isWhole = request.organisation?.linked.every(
    ({ at }, index) => at ?? !surroundings?.linked[index]?.tip,
  );
  return {
    review,
    places: placesIn(commits.repository.url, commits, lines, others),
    basis: surroundings && basisOf(surroundings, isWhole ? review.reads : undefined),
  };
}

/** Reviews a commit that is on its branch already, against an earlier tip. */
export async function evaluateLanded(
  gate: Gate,
  repository: Repository,
  base: string,
  head: string,
): Promise<Evaluation> {
  const evaluation = await evaluate(gate, { repository, name: "push", base, head, hasLanded: true });
  if ("conflicts" in evaluation) throw new Error("A commit that has landed cannot conflict.");
  return evaluation;
}
