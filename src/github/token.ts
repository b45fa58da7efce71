import { Octokit } from "@octokit/rest";
import type { RepositoryApi } from "./client.js";
import { githubFetch } from "./fetch.js";
import { listAllRepositories, nameOf } from "./installations.js";
import { patientFetch } from "./rate-limit.js";

export interface TokenAccess {
  readonly token: string;
  readonly baseUrl?: string;
  readonly owner: string;
  readonly repo: string;
}

const silent = (): void => undefined;

/** REST tells only a person who they are. GraphQL tells an App too. */
async function identity(client: Octokit): Promise<Pick<RepositoryApi, "appId" | "login">> {
  const { login } = (await client.graphql<{ viewer: { login: string } }>("{ viewer { login } }")).viewer;
  const [, slug] = /^(.+)\[bot\]$/.exec(login) ?? [];
  return slug ? { login, appId: (await client.rest.apps.getBySlug({ app_slug: slug })).data?.id } : { login };
}

/** The repositories that the token is for. */
export async function listTokenRepositories({ client, appId }: RepositoryApi): Promise<string[]> {
  if (appId !== undefined) return (await listAllRepositories(client)).map(nameOf);
  const all = await client.paginate(client.rest.repos.listForAuthenticatedUser, { per_page: 100 });
  return all.map((repository) => repository.full_name);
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
  return {
    api: { client, owner, repo, sharedLogin: true, ...(await identity(client)) },
    repositoryId: data.id,
  };
}
