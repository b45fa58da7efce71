import { statusOf, toPerson, type Person, type RepositoryApi } from "./client.js";

/** A review that approves, requests changes or has been dismissed. One that only comments decides nothing. */
export interface Decision {
  readonly id: number;
  readonly author: Person;
  readonly approves: boolean;
  /** GitHub can move this on a force-push. */
  readonly commit: string;
  readonly submittedAt: number;
}

/** Each person's latest, up to a time. */
export async function latestDecisions(
  { client, owner, repo }: RepositoryApi,
  number: number,
  until = Infinity,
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
    if (Date.parse(submitted_at) > until) return [];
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

/** `names` are `@user` or `@org/team`. Asks all who can be asked, then throws if anyone could not. */
export async function requestReviews(
  api: RepositoryApi,
  number: number,
  names: readonly string[],
): Promise<void> {
  const own = names.filter(
    (name) => !name.includes("/") || name.toLowerCase().startsWith(`@${api.owner.toLowerCase()}/`),
  );
  if (own.length === 0 || (await ask(api, number, own))) return;
  const refused: string[] = [];
  for (const name of own) if (own.length === 1 || !(await ask(api, number, [name]))) refused.push(name);
  if (refused.length > 0)
    throw new Error(
      `GitHub would not ask ${refused.join(", ")} for a review. Give them access to ${api.owner}/${api.repo}, or take them out of the settings.`,
    );
}

/** False when nobody was asked, as happens if one of them is no collaborator or there are too many. */
async function ask(
  { client, owner, repo }: RepositoryApi,
  number: number,
  names: readonly string[],
): Promise<boolean> {
  const parts = names.map((name) => name.slice(1).split("/"));
  try {
    await client.rest.pulls.requestReviewers({
      owner,
      repo,
      pull_number: number,
      reviewers: parts.flatMap(([user = "", team]) => (team ? [] : [user])),
      team_reviewers: parts.flatMap(([, team]) => team ?? []),
    });
    return true;
  } catch (error) {
    if (statusOf(error) === 422) return false;
    throw error;
  }
}
