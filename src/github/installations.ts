import type { Client } from "./client.js";
import type { PullRequest } from "./pulls.js";

export interface InstalledRepository {
  readonly id: number;
  readonly owner: string;
  readonly repo: string;
  readonly repository: PullRequest["repository"];
  readonly pushedAt: number;
  /** Issues and pull requests together. */
  readonly openIssues: number;
  /** GitHub's clock when it was listed. */
  readonly listedAt: number;
}

const PAGE = { per_page: 100 };

/** `app` is authenticated as the App itself. */
export async function listInstallations(app: Client): Promise<number[]> {
  return app.paginate(app.rest.apps.listInstallations, PAGE, ({ data }) =>
    data.filter((installation) => !installation.suspended_at).map(({ id }) => id),
  );
}

interface RepositoryPage {
  readonly repositories: readonly InstalledRepository[];
  readonly isLast: boolean;
  /** On all pages, with the archived ones. */
  readonly total: number;
}

/** One page, so that the caller can count calls. GitHub offers no order by activity. */
export async function listRepositories(client: Client, page: number): Promise<RepositoryPage> {
  const { data, headers } = await client.rest.apps.listReposAccessibleToInstallation({ ...PAGE, page });
  const repositories = data.repositories
    .filter(({ archived }) => !archived)
    .map((each) => ({
      id: each.id,
      owner: each.owner.login,
      repo: each.name,
      repository: { defaultBranch: each.default_branch, url: each.html_url, cloneUrl: each.clone_url },
      pushedAt: Date.parse(each.pushed_at ?? "") || 0,
      openIssues: each.open_issues_count,
      listedAt: Date.parse(headers.date ?? "") || Date.now(),
    }));
  return { repositories, isLast: !headers.link?.includes('rel="next"'), total: data.total_count };
}

export async function listAllRepositories(
  client: Client,
  first?: RepositoryPage,
): Promise<InstalledRepository[]> {
  const pages = [first ?? (await listRepositories(client, 1))];
  while (!pages.at(-1)?.isLast) pages.push(await listRepositories(client, pages.length + 1));
  return pages.flatMap(({ repositories }) => repositories);
}

export function nameOf({ owner, repo }: Pick<InstalledRepository, "owner" | "repo">): string {
  return `${owner}/${repo}`;
}
