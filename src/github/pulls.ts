import { setTimeout as sleep } from "node:timers/promises";
import { listAt, textAt, valueAt } from "../model/values.js";
import { statusOf, toPerson, type Person, type RepositoryApi } from "./client.js";

export interface PullRequest {
  readonly number: number;
  readonly open: boolean;
  readonly url: string;
  readonly head: string;
  /** The branch whose rules apply. We look up its tip ourselves: GitHub's `base.sha` can be stale. */
  readonly target: string;
  readonly author?: Person;
  /** Differs once anyone has acted on it, or pushed to its repository. */
  readonly touched: string;
  readonly labels: readonly string[];
  /** GitHub's clock when it was read, to compare with the times of reviews. */
  readonly readAt?: number;
  /** `commit` is the merge commit, the squash commit, or the last of at most `commits` rebased ones. */
  readonly merged?: {
    readonly commit: string;
    readonly commits: number;
    readonly at: number;
    readonly by: string;
  };
  /** The base repository, which has the head of a fork too. */
  readonly repository: {
    readonly defaultBranch: string;
    readonly url: string;
    readonly cloneUrl: string;
    readonly megabytes?: number;
  };
}

export type MergedPullRequest = PullRequest & Required<Pick<PullRequest, "merged">>;

export function isMerged(pull: PullRequest): pull is MergedPullRequest {
  return pull.merged !== undefined;
}

/** The fields that the API and webhooks agree on. */
export interface PullRequestData {
  readonly number: number;
  readonly state: string;
  readonly html_url: string;
  readonly head: { readonly sha: string };
  readonly base: {
    readonly ref: string;
    readonly repo: { readonly default_branch: string; readonly html_url: string; readonly clone_url: string };
  };
}

const NOT_FOUND_WAITS_MS = [250, 1000, 3000];

export function toPullRequest(data: PullRequestData): PullRequest {
  const { repo, ref } = data.base;
  const mergedAt = Date.parse(textAt(data, "merged_at"));
  return {
    number: data.number,
    open: data.state === "open",
    url: data.html_url,
    head: data.head.sha,
    author: toPerson(valueAt(data, "user")),
    touched: `${textAt(data, "updated_at")} ${textAt(repo, "pushed_at")}`,
    labels: listAt(data, "labels").map((label) => textAt(label, "name")),
    // Each pull request of a stack is held to the rules of the stack's final target.
    target: textAt(data, "stack", "base", "ref") || ref,
    merged: mergedAt
      ? {
          commit: textAt(data, "merge_commit_sha"),
          commits: Number(textAt(data, "commits")) || 1,
          at: mergedAt,
          by: textAt(data, "merged_by", "login"),
        }
      : undefined,
    repository: {
      defaultBranch: repo.default_branch,
      url: repo.html_url,
      cloneUrl: repo.clone_url,
      megabytes: Number(textAt(repo, "size")) / 1024,
    },
  };
}

export async function getPullRequest(
  { client, owner, repo }: RepositoryApi,
  number: number,
): Promise<PullRequest> {
  for (let attempt = 0; ; attempt++) {
    try {
      const { data, headers } = await client.rest.pulls.get({ owner, repo, pull_number: number });
      return { ...toPullRequest(data), readAt: headers.date ? Date.parse(headers.date) : undefined };
    } catch (error) {
      // A new pull request can be unknown to the API just after its webhook.
      const wait = NOT_FOUND_WAITS_MS[attempt];
      if (statusOf(error) !== 404 || wait === undefined) throw error;
      await sleep(wait);
    }
  }
}

export async function listOpenPullRequests({ client, owner, repo }: RepositoryApi): Promise<PullRequest[]> {
  const pulls = await client.paginate(client.rest.pulls.list, { owner, repo, state: "open", per_page: 100 });
  return pulls.map(toPullRequest);
}

const MOST_LISTED_COMMITS = 250;

/** The ids of the commits' authors and committers. Undefined when GitHub cuts the list short. */
export async function listContributors(
  { client, owner, repo }: RepositoryApi,
  number: number,
): Promise<number[] | undefined> {
  const commits = await client.paginate(client.rest.pulls.listCommits, {
    owner,
    repo,
    pull_number: number,
    per_page: 100,
  });
  if (commits.length >= MOST_LISTED_COMMITS) return undefined;
  return commits.flatMap(({ author, committer }) =>
    [author, committer].flatMap((user) => toPerson(user)?.id ?? []),
  );
}
