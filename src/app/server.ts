import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Probot, ProbotOctokit } from "probot";
import type { Engine } from "../gate/reviewer.js";
import { githubFetch } from "../github/client.js";
import { InputError } from "../model/errors.js";
import { textAt } from "../model/values.js";
import type { Config } from "./config.js";
import { queueEvents } from "./events.js";
import { MemoryQueue } from "./memory-queue.js";
import type { Queue } from "./queue.js";
import { createWorker } from "./worker.js";

export interface RunningServer {
  readonly webhookUrl: string;
  readonly queue: Queue;
  /** Takes no more webhooks, and finishes the jobs that it has. */
  stop(): Promise<void>;
}

const CONCURRENT_JOBS = 4;

/** We listen ourselves. Probot's `run` has an unauthenticated setup mode, and lets `.env` beat the environment. */
export async function startServer(
  config: Config,
  engine: Engine,
  Octokit: typeof ProbotOctokit = ProbotOctokit,
): Promise<RunningServer> {
  const { appId, privateKey, baseUrl, logLevel, webhookSecret: secret } = config;
  const request = { fetch: githubFetch };
  const probot = new Probot({
    appId,
    privateKey,
    secret,
    baseUrl,
    logLevel,
    logFormat: "json",
    request,
    Octokit,
  });
  await probot.ready();

  const queue = new MemoryQueue(await createWorker(probot, config, engine), CONCURRENT_JOBS);
  queueEvents(probot, queue, config.debounceMs);

  const webhooks = await probot.getNodeMiddleware();
  const server = createServer((incoming, response) => {
    void webhooks(incoming, response, () => response.writeHead(404).end());
  });
  const webhookUrl = (await listen(server, config)) + probot.webhookPath;
  probot.log.info({ webhookUrl }, "Listening");

  const stop = async (): Promise<void> => {
    await once(server.close(), "close");
    await queue.drain();
  };
  return { webhookUrl, queue, stop };
}

async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new InputError(`Cannot listen on ${host}:${port} (${textAt(error, "code")}). Set HOST and PORT.`);
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
