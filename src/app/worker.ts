import type { Probot } from "probot";
import type { Gate } from "../gate/gate.js";
import type { Engine } from "../gate/reviewer.js";
import { gitTokens } from "../github/git-tokens.js";
import { mirrorsIn } from "../tree/mirror.js";
import type { Config } from "./config.js";
import type { Job } from "./jobs.js";
import type { Worker } from "./queue.js";
import { runTask } from "./tasks.js";

type Log = Probot["log"];

export async function createWorker(probot: Probot, config: Config, engine: Engine): Promise<Worker> {
  const mirrorOf = mirrorsIn(config.cacheDirectory);
  const app = await probot.auth();
  const tokenFor = gitTokens(app);
  let slug: string | undefined;
  const botLogin = async (): Promise<string> =>
    `${(slug ??= (await app.rest.apps.getAuthenticated()).data?.slug) ?? ""}[bot]`;

  const logOf = ({ source, task }: Job): Log => {
    const pull = "number" in task ? task.number : undefined;
    return probot.log.child({
      delivery: source.delivery,
      repository: `${source.owner}/${source.repo}`,
      pull,
    });
  };
  // The stack alone: an Octokit error also carries its whole request.
  const onError = (job: Job, error: unknown): void => {
    logOf(job).error({ error: error instanceof Error ? error.stack : String(error) }, "Job failed");
  };

  const run = async (job: Job): Promise<Job[]> => {
    const { installationId, repositoryId, owner, repo } = job.source;
    const gate: Gate = {
      // An event's own client would share one rate limiter among all installations.
      api: {
        client: await probot.auth(installationId),
        owner,
        repo,
        appId: config.appId,
        login: await botLogin(),
      },
      mirror: mirrorOf(repositoryId),
      gitToken: () => tokenFor(installationId, repositoryId),
      ...engine,
      repositoryId,
      signingKey: config.privateKey,
      now: Date.now,
      logError: (error) => {
        onError(job, error);
      },
    };
    const { ending, followers } = await runTask(gate, job.task);
    logOf(job).info({ task: job.task.kind, ending }, "Job ended");
    return followers.map((task) => ({ source: job.source, task }));
  };
  return { run, onError };
}
