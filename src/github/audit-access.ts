import { setTimeout as sleep } from "node:timers/promises";
import { createAppAuth } from "@octokit/auth-app";
import { LRUCache } from "lru-cache";
import { lazy, memoize } from "../model/collections.js";
import type { Client } from "./client.js";
import { githubFetch } from "./fetch.js";
import { listAllRepositories, nameOf } from "./installations.js";
import { quietClient } from "./quiet-client.js";
import { patientFetch } from "./rate-limit.js";
import { readingClient } from "./reading-client.js";
import { connectWithToken, listTokenRepositories } from "./token.js";

export type Credentials =
  { readonly token: string } | { readonly appId: number; readonly privateKey: string };

/** Read-only access to a repository, and to the others of its installation or token. */
export interface Access {
  readonly client: Client;
  /** The App's. Empty with a token. */
  readonly login: string;
  readonly token: () => Promise<string>;
  readonly listNames: () => Promise<readonly string[]>;
}

const RETRY_WAITS_MS = [1000, 5000, 15_000];
const KEEP_TOKEN_MS = 40 * 60_000;
const READING = { contents: "read", pull_requests: "read", checks: "read", metadata: "read" } as const;

/** An audit only reads, so any call can be repeated. */
const retryingFetch: typeof fetch = async (url, init) => {
  for (const wait of RETRY_WAITS_MS) {
    const response = await githubFetch(url, init).catch(() => undefined);
    if (response && response.status < 500) return response;
    await response?.body?.cancel();
    await sleep(wait);
  }
  return githubFetch(url, init);
};

/** Its clients wait out a rate limit, however long that takes. */
export function accessOpener(
  credentials: Credentials,
  baseUrl: string,
  onSleep: (milliseconds: number) => void,
): (owner: string, repo: string) => Promise<Access> {
  const send = patientFetch(retryingFetch, { longestSleepMs: Infinity, onSleep });
  if ("token" in credentials) {
    const { token } = credentials;
    const client = quietClient({ baseUrl, auth: token }, send);
    return (owner, repo) =>
      Promise.resolve({
        client,
        login: "",
        token: () => Promise.resolve(token),
        listNames: async () =>
          listTokenRepositories({ ...(await connectWithToken({ token, baseUrl, owner, repo })).api, client }),
      });
  }
  const app = quietClient({ baseUrl, authStrategy: createAppAuth, auth: credentials }, send);
  const login = lazy(async () => `${(await app.rest.apps.getAuthenticated()).data?.slug ?? ""}[bot]`);
  const tokens = new LRUCache<number, string>({
    max: 100,
    ttl: KEEP_TOKEN_MS,
    fetchMethod: async (id) =>
      (await app.rest.apps.createInstallationAccessToken({ installation_id: id, permissions: READING })).data
        .token,
  });
  const installation = memoize((id: number) => {
    const token = (refused?: string): Promise<string> =>
      tokens.forceFetch(id, { forceRefresh: refused !== undefined });
    const client = readingClient(baseUrl, send, token);
    return { client, token, listNames: lazy(async () => (await listAllRepositories(client)).map(nameOf)) };
  });
  return async (owner, repo) => {
    const { data } = await app.rest.apps.getRepoInstallation({ owner, repo });
    return { ...installation(data.id), login: await login() };
  };
}
