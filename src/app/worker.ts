import type { Probot } from "probot";
import { asksForRerun } from "../gate/commands.js";
import type { Gate } from "../gate/gate.js";
import { reviewPullRequest } from "../gate/review-pull-request.js";
import type { Reviewer } from "../gate/reviewer.js";
import { gitTokens } from "../github/git-tokens.js";
import { listOpenPullRequests } from "../github/pulls.js";
import { mirrorsIn } from "../tree/mirror.js";
import type { Config } from "./config.js";
import type { Job, Task } from "./jobs.js";
import type { Worker } from "./queue.js";

type Log = Probot["log"];

export async function createWorker(probot: Probot, config: Config, review: Reviewer): Promise<Worker> {
  const mirrorOf = mirrorsIn(config.cacheDirectory);
  const tokenFor = gitTokens(await probot.auth());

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
      api: { client: await probot.auth(installationId), owner, repo, appId: config.appId },
      mirror: mirrorOf(repositoryId),
      gitToken: () => tokenFor(installationId, repositoryId),
      review,
      now: Date.now,
      logError: (error) => {
        onError(job, error);
      },
    };
    const followers = await runTask(gate, job.task, logOf(job));
    return followers.map((task) => ({ source: job.source, task }));
  };
  return { run, onError };
}

async function runTask(gate: Gate, task: Task, log: Log): Promise<Task[]> {
  switch (task.kind) {
    case "review": {
      const ending = await reviewPullRequest(gate, task.number, task.lastSeen);
      log.info({ ending }, "Review ended");
      return ending === "superseded" ? [task] : [];
    }
    case "command":
      return (await asksForRerun(gate.api, task.comment)) ? [{ kind: "review", number: task.number }] : [];
    case "rerun-commit": {
      const pulls = (await listOpenPullRequests(gate.api)).filter(({ head }) => head === task.head);
      return pulls.map((pull) => ({ kind: "review", number: pull.number, lastSeen: pull }));
    }
  }
}
