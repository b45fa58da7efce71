import { LRUCache } from "lru-cache";
import type { Probot, ProbotOctokit } from "probot";
import type { Gate } from "../gate/gate.js";
import type { Engine } from "../gate/reviewer.js";
import { gitTokens } from "../github/git-tokens.js";
import type { Mirror } from "../tree/mirror.js";
import type { Config } from "./config.js";
import type { Job } from "./jobs.js";
import { neighboursOpener, type Borrow } from "./neighbours.js";
import { rememberingEngine } from "./remembering-engine.js";

export type OpenGate = (
  job: Job,
  mirror: Mirror,
  borrow: Borrow,
  logError: Gate["logError"],
) => Promise<Gate>;

/** Gives each job the client and the tokens of its installation. */
export async function gateOpener(
  probot: Probot,
  config: Config,
  given: Engine,
  send: typeof fetch,
): Promise<OpenGate> {
  const app = await probot.auth();
  const tokenFor = gitTokens(app);
  const engine = rememberingEngine(given);
  const neighboursOf = neighboursOpener(config, tokenFor, send);
  // Making a client for every job leaves much garbage.
  const clients = new LRUCache<number, ProbotOctokit>({
    max: 200,
    fetchMethod: (id) => probot.auth(id),
    ignoreFetchAbort: true,
  });
  let slug: string | undefined;
  return async ({ source }, mirror, borrow, logError) => {
    const { installationId, repositoryId, owner, repo } = source;
    slug ??= (await app.rest.apps.getAuthenticated()).data?.slug;
    // An event's own client would share one rate limiter among all installations.
    const api = {
      client: await clients.forceFetch(installationId),
      owner,
      repo,
      appId: config.appId,
      login: `${slug ?? ""}[bot]`,
    };
    const gitToken = (): Promise<string> => tokenFor(installationId, repositoryId);
    mirror.renewTokensWith((refused) => tokenFor(installationId, repositoryId, refused));
    return {
      ...engine,
      api,
      repositoryId,
      mirror,
      gitToken,
      neighbours: neighboursOf(source, api.client, borrow),
      signingKey: config.privateKey,
      now: Date.now,
      logError,
    };
  };
}
