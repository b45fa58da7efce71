import PQueue from "p-queue";
import { Piscina } from "piscina";
import type { Engine } from "../gate/reviewer.js";
import { InputError, LimitError } from "../model/errors.js";
import { textAt } from "../model/values.js";
import type { Config } from "./config.js";
import type { Reply } from "./engine-thread.js";

export interface EnginePool extends Engine {
  close(): Promise<void>;
}

/** The engine in worker threads, so that a heavy or hostile repository neither stalls webhooks nor kills the server. */
export function enginePool({
  threads,
  reviewMs,
  reviewMemoryMb,
}: Pick<Config, "threads" | "reviewMs" | "reviewMemoryMb">): EnginePool {
  const pool = new Piscina({
    filename: new URL("engine-thread.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: 10 * 60_000,
    resourceLimits: { maxOldGenerationSizeMb: reviewMemoryMb },
    // The engine needs PATH to find its programs, and none of our credentials.
    env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR ?? "" },
  });
  // A review's time starts when it gets a thread.
  const turns = new PQueue({ concurrency: threads });

  async function run<Value>(name: keyof Engine, request: object): Promise<Value> {
    const reply = await turns.add(async () => {
      const signal = AbortSignal.timeout(reviewMs);
      try {
        return (await pool.run(request, { name, signal })) as Reply<Value>;
      } catch (error) {
        if (signal.aborted)
          throw new LimitError(`The review is past the review time limit of ${reviewMs / 1000} s.`);
        if (textAt(error, "code") === "ERR_WORKER_OUT_OF_MEMORY")
          throw new LimitError(`The review is past the review memory limit of ${reviewMemoryMb} MB.`);
        throw error;
      }
    });
    if ("refusal" in reply) throw new InputError(reply.refusal);
    return reply.value;
  }

  // A thread that dies outside a task has no caller to tell, and the pool replaces it.
  pool.on("error", () => undefined);
  return {
    review: (request) => run("review", request),
    explain: (request) => run("explain", request),
    mapLines: (request) => run("mapLines", request),
    close: () => pool.destroy(),
  };
}
