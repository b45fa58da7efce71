import { LRUCache } from "lru-cache";
import type { Probot, ProbotOctokit } from "probot";
import type { Gate } from "../gate/gate.js";
import type { Engine } from "../gate/reviewer.js";
import { gitTokens } from "../github/git-tokens.js";
import type { Mirror } from "../tree/mirror.js";
import type { Config } from "./config.js";
import type { Job } from "./jobs.js";

export type OpenGate = (job: Job, mirror: Mirror, logError: Gate["logError"]) => Promise<Gate>;

/** Gives each job the client and the tokens of its installation. */
export async function gateOpener(probot: Probot, config: Config, engine: Engine): Promise<OpenGate> {
  const app = await probot.auth();
  const tokenFor = gitTokens(app);
  // Making a client for every job leaves much garbage.
  const clients = new LRUCache<number, ProbotOctokit>({
    max: 200,
    fetchMethod: (id) => probot.auth(id),
    ignoreFetchAbort: true,
  });
  let slug: string | undefined;
  return async ({ source: { installationId, repositoryId, owner, repo } }, mirror, logError) => {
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
      signingKey: config.privateKey,
      now: Date.now,
      logError,
    };
  };
}
