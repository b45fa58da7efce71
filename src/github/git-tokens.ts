import { LRUCache } from "lru-cache";
import type { Client } from "./client.js";

/** Tokens last an hour. The rest is for the job that gets one last. */
const KEEP_MS = 40 * 60_000;

/** Never gives the `refused` token again. */
export type GitTokens = (
  installationId: number,
  repositoryId: number | "all",
  refused?: string,
) => Promise<string>;

/**
 * Tokens for git, each able to read one repository and no more. The one for `all` looks up their tips, and git never gets it.
 * `app` is authenticated as the App itself.
 * Octokit's own `auth({ type: "installation" })` will not do: it ignores `baseUrl`.
 */
export function gitTokens(app: Client): GitTokens {
  const tokens = new LRUCache<string, string>({ max: 5000, ttl: KEEP_MS });
  return async (installationId, repositoryId, refused) => {
    const key = `${installationId}/${repositoryId}`;
    const kept = tokens.get(key);
    if (kept && kept !== refused) return kept;
    const { data } = await app.rest.apps.createInstallationAccessToken({
      installation_id: installationId,
      ...(repositoryId !== "all" && { repository_ids: [repositoryId] }),
      permissions: { contents: "read" },
    });
    tokens.set(key, data.token);
    return data.token;
  };
}
