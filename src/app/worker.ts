import { LRUCache } from "lru-cache";
import type { Probot } from "probot";
import { isPassing } from "../gate/faults.js";
import type { Engine } from "../gate/reviewer.js";
import { statusOf } from "../github/client.js";
import { waitAfter } from "../github/rate-limit.js";
import { MirrorStore } from "../tree/mirror-store.js";
import { FetchError, type Mirror } from "../tree/mirror.js";
import type { Config } from "./config.js";
import { jobKey, quietly, type Job } from "./jobs.js";
import { logFields } from "./log.js";
import type { Metrics } from "./metrics.js";
import type { Borrow } from "./neighbours.js";
import type { Worker } from "./queue.js";
import { gateOpener } from "./open-gate.js";
import { runTask, type Done } from "./tasks.js";

/** 27 minutes in all, which is within a merge queue's default timeout. After that it is left to the sweep. */
const RETRY_WAITS_SECONDS = [2, 5, 15, 30, 60, 60, 60, 60, 60, 60, 300, 300, 300, 300];

function retryOf(job: Job, errors: readonly unknown[]): Job[] {
  const { attempt = 0 } = job;
  const wait = RETRY_WAITS_SECONDS[attempt];
  const error = errors.findLast(isPassing);
  return wait === undefined || error === undefined
    ? []
    : [{ ...quietly(job), attempt: attempt + 1, delayMs: waitAfter(error) ?? wait * 1000 }];
}

export async function createWorker(
  probot: Probot,
  config: Config,
  engine: Engine,
  metrics: Metrics,
  send: typeof fetch,
): Promise<Worker> {
  const gateOf = await gateOpener(probot, config, engine, send);
  const compared = new LRUCache<number, string>({ max: 50_000 });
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

  async function attempt(job: Job, mirror: Mirror, lend: Borrow): Promise<Job[]> {
    const used = new Set([mirror]);
    const borrow: Borrow = (id) => {
      const other = lend(id);
      used.add(other);
      return other;
    };
    const errors: unknown[] = [];
    const logError = (error: unknown): void => {
      errors.push(error);
      onError(job, error);
    };
    const stop = metrics.jobs.startTimer({ task: job.task.kind });
    const willRetry = (job.attempt ?? 0) < RETRY_WAITS_SECONDS.length;
    const {
      ending,
      followers,
      elsewhere = [],
      delayMs,
    } = await gateOf(job, mirror, borrow, logError)
      .then((gate) => runTask(gate, job.task, { willRetry, debounceMs: config.debounceMs, compared }))
      .catch((error: unknown): Done => {
        logError(error);
        return { ending: "failed", followers: [] };
      });
    logOf(job).info({ task: job.task.kind, ending, seconds: stop({ ending }) }, "Job ended");
    // What neither GitHub's API nor the input explains may be a damaged mirror.
    const unexplained = errors.filter((error) => isPassing(error) && statusOf(error) === undefined);
    if (unexplained.some((error) => !(error instanceof FetchError)))
      for (const each of used) await each.repair();
    else if (unexplained.length > 0) await mirror.repair();
    const retries = retryOf(job, errors);
    const next = [
      ...followers.map((task) => ({ source: job.source, task, delayMs })),
      ...elsewhere.map(({ repository, task }) => ({ source: { ...job.source, ...repository }, task })),
    ];
    // A retry stands for a repeat of the same job, and keeps the count of attempts.
    return [...retries, ...next.filter((each) => retries.length === 0 || jobKey(each) !== jobKey(job))];
  }

  return {
    run: (job) => mirrors.use(job.source.repositoryId, (mirror, borrow) => attempt(job, mirror, borrow)),
    onError,
  };
}
