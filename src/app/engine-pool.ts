import { Piscina } from "piscina";
import type { Engine } from "../gate/reviewer.js";
import { InputError, LimitError } from "../model/errors.js";
import { textAt } from "../model/values.js";
import type { Config } from "./config.js";
import type { Reply } from "./engine-thread.js";
import { Turns } from "./turns.js";

export interface EnginePool extends Engine {
  close(): Promise<void>;
}

interface Thread {
  /** A pool of one, which starts its thread again after a limit has ended it. */
  readonly pool: Piscina;
  tasks: number;
}

/** A thread is then replaced, which gives back all that its caches and its heap have gathered. */
const TASKS_PER_THREAD = 1000;
/** Half of V8's default, which a thread would grow into over its first few hundred reviews. */
const YOUNG_GENERATION_MB = 24;

function newThread(memoryMb: number): Thread {
  const pool = new Piscina({
    filename: new URL("engine-thread.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: 10 * 60_000,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    // The engine needs PATH to find its programs, and none of our credentials.
    env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR ?? "" },
  });
  // A thread that dies outside a task has no caller to tell, and the pool replaces it.
  pool.on("error", () => undefined);
  return { pool, tasks: 0 };
}

/** The engine in worker threads, so that a heavy or hostile repository neither stalls webhooks nor kills the server. */
export function enginePool(
  { threads, reviewMs, reviewMemoryMb }: Pick<Config, "threads" | "reviewMs" | "reviewMemoryMb">,
  tasksPerThread = TASKS_PER_THREAD,
): EnginePool {
  const turns = new Turns(threads);
  const all = new Set<Thread>();
  /** The last one used is used next, for its warm caches. */
  const idle: Thread[] = [];

  async function inThread(name: keyof Engine, request: object): Promise<unknown> {
    const thread = idle.pop() ?? newThread(reviewMemoryMb);
    all.add(thread);
    // A review's time starts when it gets a thread.
    const signal = AbortSignal.timeout(reviewMs);
    try {
      return await thread.pool.run(request, { name, signal });
    } catch (error) {
      if (signal.aborted)
        throw new LimitError(`The review is past the review time limit of ${reviewMs / 1000} s.`);
      if (textAt(error, "code") === "ERR_WORKER_OUT_OF_MEMORY")
        throw new LimitError(`The review is past the review memory limit of ${reviewMemoryMb} MB.`);
      throw error;
    } finally {
      thread.tasks += 1;
      if (thread.tasks < tasksPerThread) idle.push(thread);
      else await end(thread);
    }
  }

  async function end(thread: Thread): Promise<void> {
    all.delete(thread);
    await thread.pool.destroy();
  }

  async function run<Value>(
    name: keyof Engine,
    request: { readonly mirrorDirectory: string },
  ): Promise<Value> {
    // One repository's slow reviews must not hold every thread.
    const claim = { installation: request.mirrorDirectory, lane: request.mirrorDirectory, short: false };
    const reply = (await turns.run(claim, () => inThread(name, request))) as Reply<Value>;
    if ("refusal" in reply) throw new InputError(reply.refusal);
    return reply.value;
  }

  return {
    review: (request) => run("review", request),
    explain: (request) => run("explain", request),
    mapLines: (request) => run("mapLines", request),
    readPolicy: (request) => run("readPolicy", request),
    changedKeys: (request) => run("changedKeys", request),
    close: async () => {
      await Promise.all([...all].map(end));
    },
  };
}
