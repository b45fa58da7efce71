import { LRUCache } from "lru-cache";
import type { Client } from "../github/client.js";
import type { GitTokens } from "../github/git-tokens.js";
import { listAllRepositories, listRepositories, nameOf } from "../github/installations.js";
import { readingClient } from "../github/reading-client.js";
import type { Neighbours } from "../gate/organisation/neighbours.js";
import { policyNameFor } from "../gate/organisation/policy-names.js";
import type { Mirror } from "../tree/mirror.js";
import type { Config } from "./config.js";
import type { JobSource } from "./jobs.js";

export type Borrow = (repositoryId: number) => Mirror;
type OpenNeighbours = (source: JobSource, client: Client, borrow: Borrow) => Neighbours | undefined;

const LISTING_MS = 60_000;

/** Gives a job its access to other repositories, if its owner has a policy. */
export function neighboursOpener(config: Config, tokenFor: GitTokens, send: typeof fetch): OpenNeighbours {
  const listings = new LRUCache<string, readonly string[]>({ max: 200, ttl: LISTING_MS });
  const readers = new LRUCache<number, Client>({
    max: 200,
    memoMethod: (id) => readingClient(config.baseUrl, send, (refused) => tokenFor(id, "all", refused)),
  });

  /** A listing of several pages is used again for a minute, while the number of repositories stays the same. */
  async function listNames(installationId: number, client: Client): Promise<readonly string[]> {
    const first = await listRepositories(client, 1);
    const key = `${installationId} ${first.total}`;
    const kept = first.isLast ? undefined : listings.get(key);
    if (kept) return kept;
    const names = (await listAllRepositories(client, first)).map(nameOf);
    listings.set(key, names);
    return names;
  }

  return ({ installationId, owner }, client, borrow) => {
    const policyName = policyNameFor(config.policyNames, owner);
    if (policyName === undefined) return undefined;
    return {
      policyName,
      client: readers.memo(installationId),
      listNames: () => listNames(installationId, client),
      gitTokenOf: (id) => tokenFor(installationId, id),
      mirrorOf(id) {
        const mirror = borrow(id);
        mirror.renewTokensWith((refused) => tokenFor(installationId, id, refused));
        return mirror;
      },
    };
  };
}
