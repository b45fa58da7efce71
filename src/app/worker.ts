import type { Probot } from "probot";
import type { Engine } from "../gate/reviewer.js";
import { statusOf } from "../github/client.js";
import { waitAfter } from "../github/rate-limit.js";
import { InputError } from "../model/errors.js";
import { MirrorStore } from "../tree/mirror-store.js";
import { FetchError, type Mirror } from "../tree/mirror.js";
import type { Config } from "./config.js";
import { quietly, type Job } from "./jobs.js";
import { logFields } from "./log.js";
import type { Metrics } from "./metrics.js";
import type { Worker } from "./queue.js";
import { gateOpener } from "./open-gate.js";
import { runTask, type Done } from "./tasks.js";

const RETRY_WAITS_MS = [2000, 15_000, 60_000];

/** A fault that may pass. A refusal of the input, or of our rights, will be the same next time. */
function isPassing(error: unknown): boolean {
  const status = statusOf(error);
  return status === undefined ? !(error instanceof InputError) : status >= 500 || status === 429;
}

function retryOf(job: Job, error: unknown): Job[] {
  const { attempt = 0 } = job;
  const wait = RETRY_WAITS_MS[attempt];
  return wait === undefined || !isPassing(error)
    ? []
    : [{ ...quietly(job), attempt: attempt + 1, delayMs: waitAfter(error) ?? wait }];
}

export async function createWorker(
  probot: Probot,
  config: Config,
  engine: Engine,
  metrics: Metrics,
): Promise<Worker> {
  const gateOf = await gateOpener(probot, config, engine);
  const mirrors = new MirrorStore(config.cacheDirectory, config);

  const logOf = ({ source, task }: Job): Probot["log"] =>
    probot.log.child({
      delivery: source.delivery,
      repository: `${source.owner}/${source.repo}`,
      pull: "number" in task ? task.number : undefined,
    });
  const onError = (job: Job, error: unknown): void => {
    logOf(job).error(logFields(error), "Job failed");
  };

  async function attempt(job: Job, mirror: Mirror): Promise<Job[]> {
    const errors: unknown[] = [];
    const logError = (error: unknown): void => {
      errors.push(error);
      onError(job, error);
    };
    const stop = metrics.jobs.startTimer({ task: job.task.kind });
    const { ending, followers } = await gateOf(job, mirror, logError)
      .then((gate) => runTask(gate, job.task))
      .catch((error: unknown): Done => {
        logError(error);
        return { ending: "failed", followers: [] };
      });
    logOf(job).info({ task: job.task.kind, ending, seconds: stop({ ending }) }, "Job ended");
    // What neither GitHub's API nor the input explains may be a damaged mirror.
    if (
      errors.some(
        (error) => error instanceof FetchError || (isPassing(error) && statusOf(error) === undefined),
      )
    )
      await mirror.repair();
    const retry = errors.slice(-1).flatMap((error) => retryOf(job, error));
    return followers.length > 0 ? followers.map((task) => ({ source: job.source, task })) : retry;
  }

  return { run: (job) => mirrors.use(job.source.repositoryId, (mirror) => attempt(job, mirror)), onError };
}
