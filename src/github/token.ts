import { Octokit } from "@octokit/rest";
import { statusOf, type RepositoryApi } from "./client.js";
import { githubFetch } from "./fetch.js";
import { patientFetch } from "./rate-limit.js";

export interface TokenAccess {
  readonly token: string;
  readonly baseUrl?: string;
  readonly owner: string;
  readonly repo: string;
}

const ACTIONS_SLUG = "github-actions";
const silent = (): void => undefined;

/** An installation's token may not ask who it is. The one that needs no App of the user's own is that of GitHub Actions. */
async function identity(client: Octokit): Promise<Pick<RepositoryApi, "appId" | "login">> {
  try {
    return { login: (await client.rest.users.getAuthenticated()).data.login };
  } catch (error) {
    if (statusOf(error) !== 403) throw error;
    const { data } = await client.rest.apps.getBySlug({ app_slug: ACTIONS_SLUG });
    return { appId: data?.id, login: `${ACTIONS_SLUG}[bot]` };
  }
}

export async function connectWithToken({
  token,
  baseUrl,
  owner,
  repo,
}: TokenAccess): Promise<{ api: RepositoryApi; repositoryId: number }> {
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  const client = new Octokit({
    auth: token,
    ...(baseUrl && { baseUrl }),
    request: { fetch: patientFetch(githubFetch) },
    log,
  });
  const { data } = await client.rest.repos.get({ owner, repo });
  return { api: { client, owner, repo, ...(await identity(client)) }, repositoryId: data.id };
}
