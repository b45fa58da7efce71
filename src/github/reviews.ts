import { toPerson, type Person, type RepositoryApi } from "./client.js";

/** A review that approves, requests changes or has been dismissed. One that only comments decides nothing. */
export interface Decision {
  readonly id: number;
  readonly author: Person;
  readonly approves: boolean;
  /** GitHub can move this on a force-push. */
  readonly commit: string;
  readonly submittedAt: number;
}

/** Each person's latest. */
export async function latestDecisions(
  { client, owner, repo }: RepositoryApi,
  number: number,
): Promise<Decision[]> {
  const reviews = await client.paginate(client.rest.pulls.listReviews, {
    owner,
    repo,
    pull_number: number,
    per_page: 100,
  });
  const decisions = reviews.flatMap(({ id, user, state, commit_id, submitted_at }): Decision[] => {
    const author = toPerson(user);
    if (!author || !submitted_at || state === "COMMENTED" || state === "PENDING") return [];
    return [
      {
        id,
        author,
        approves: state === "APPROVED",
        commit: commit_id ?? "",
        submittedAt: Date.parse(submitted_at),
      },
    ];
  });
  return [...new Map(decisions.map((decision) => [decision.author.id, decision])).values()];
}

/** `names` are `@user` or `@org/team`. */
export async function requestReviews(
  { client, owner, repo }: RepositoryApi,
  number: number,
  names: readonly string[],
): Promise<void> {
  const parts = names.map((name) => name.slice(1).split("/"));
  const reviewers = parts.flatMap(([user = "", team]) => (team ? [] : [user]));
  const teams = parts.flatMap(([organisation = "", team]) =>
    team && organisation.toLowerCase() === owner.toLowerCase() ? [team] : [],
  );
  if (reviewers.length + teams.length > 0)
    await client.rest.pulls.requestReviewers({
      owner,
      repo,
      pull_number: number,
      reviewers,
      team_reviewers: teams,
    });
}
