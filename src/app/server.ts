import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Probot, type ProbotOctokit } from "probot";
import type { Engine } from "../gate/reviewer.js";
import { WEBHOOK_PATH } from "../github/app-manifest.js";
import { githubFetch } from "../github/fetch.js";
import { patientFetch } from "../github/rate-limit.js";
import { InputError } from "../model/errors.js";
import { textAt } from "../model/values.js";
import type { Config } from "./config.js";
import { queueEvents } from "./events.js";
import { logFields } from "./log.js";
import { MemoryQueue } from "./memory-queue.js";
import { newMetrics, type Metrics } from "./metrics.js";
import { AppOctokit, renewingTokens } from "./octokit.js";
import type { Queue, Worker } from "./queue.js";
import { requestListener, type Webhooks } from "./routes.js";
import { sweeper } from "./sweep.js";
import { createWorker } from "./worker.js";

export interface RunningServer {
  readonly webhookUrl: string;
  readonly queue: Queue;
  /** One pass of the sweep. */
  sweep(): Promise<void>;
  /** Takes no more webhooks, and finishes the jobs that it has. */
  stop(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 30_000;
/** How long a stop waits for requests and a sweep that are under way. The next sweep makes up for both. */
const STOP_MS = 6000;

function countedFetch(metrics: Metrics): typeof fetch {
  return patientFetch(async (url, init) => {
    const response = await githubFetch(url, init);
    metrics.githubCalls.inc({ status: response.status });
    return response;
  });
}

async function newProbot(
  { appId, privateKey, baseUrl, logLevel, webhookSecret: secret }: Config,
  Octokit: typeof ProbotOctokit,
  send: typeof fetch,
): Promise<Probot> {
  return new Probot({
    appId,
    privateKey,
    secret,
    baseUrl,
    logLevel,
    webhookPath: WEBHOOK_PATH,
    logFormat: "json",
    request: { fetch: send },
    Octokit: renewingTokens(Octokit),
  }).ready();
}

async function newQueue(
  { redisUrl: url, appId, concurrency, lockMs }: Config,
  worker: Worker | undefined,
  onError: (error: unknown) => void,
): Promise<Queue> {
  if (url)
    return new (await import("./redis-queue.js")).RedisQueue(
      { url, name: `kagent-review-${appId}`, concurrency, lockMs, onError },
      worker,
    );
  if (!worker) throw new InputError("The roles web and worker need REDIS_URL.");
  return new MemoryQueue(worker, concurrency);
}

async function webhooksOf(probot: Probot): Promise<Webhooks> {
  return {
    path: probot.webhookPath,
    verify: (body, signature) => probot.webhooks.verify(body, signature),
    handle: await probot.getNodeMiddleware(),
    warn: (message) => {
      probot.log.warn(message);
    },
  };
}

/** Runs now, and again each time that `milliseconds` have passed since it ended. */
async function repeat(work: () => Promise<void>, milliseconds: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await work();
    await sleep(milliseconds, undefined, { signal }).catch(() => undefined);
  }
}

/** We listen ourselves. Probot's `run` has an unauthenticated setup mode, and lets `.env` beat the environment. */
export async function startServer(
  config: Config,
  engine: Engine,
  Octokit: typeof ProbotOctokit = AppOctokit,
): Promise<RunningServer> {
  const { role, appId, sweepMs, sweepCalls } = config;
  const metrics = newMetrics();
  const send = countedFetch(metrics);
  const probot = await newProbot(config, Octokit, send);
  const onError = (error: unknown): void => {
    probot.log.error(logFields(error), "Background work failed");
  };
  const queue = await newQueue(
    config,
    role === "web" ? undefined : await createWorker(probot, config, engine, metrics, send),
    onError,
  );
  queueEvents(probot, queue, config);

  const stopping = new AbortController();
  const webhooks = role === "worker" ? undefined : await webhooksOf(probot);
  const server = createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS },
    requestListener({ metrics, queue, webhooks, isStopping: () => stopping.signal.aborted }),
  );
  const url = await listen(server, config).catch(async (error: unknown) => {
    await queue.drain();
    throw error;
  });
  const webhookUrl = url + probot.webhookPath;
  probot.log.info({ role, url, webhookUrl: webhooks && webhookUrl }, "Listening");

  const sweep = sweeper({
    clientOf: (id) => probot.auth(id),
    appId,
    queue,
    budget: sweepCalls,
    policyNames: config.policyNames,
    onError,
    signal: stopping.signal,
  });
  const sweeping = webhooks && sweepMs > 0 ? repeat(sweep, sweepMs, stopping.signal) : undefined;
  const stop = async (): Promise<void> => {
    stopping.abort();
    const ended = Promise.all([once(server.close(), "close"), sweeping]);
    await Promise.race([ended, sleep(STOP_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await queue.drain();
  };
  return { webhookUrl, queue, sweep, stop };
}

async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new InputError(`Cannot listen on ${host}:${port} (${textAt(error, "code")}). Set HOST and PORT.`);
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
