import { LRUCache } from "lru-cache";
import type { Engine } from "../gate/reviewer.js";

const MOST_CHARACTERS = 8_000_000;

function remembering<Request, Result extends object | string>(
  work: (request: Request) => Promise<Result>,
): (request: Request) => Promise<Result> {
  const known = new LRUCache<string, Result, Request>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (result, key) => key.length + JSON.stringify(result).length,
    fetchMethod: (_key, _stale, { context }) => work(context),
    ignoreFetchAbort: true,
  });
  return (request) => known.forceFetch(JSON.stringify(request), { context: request } as never);
}

/** Every repository under a policy asks the same of the same commits, and need not wait for a thread to hear it. */
export function rememberingEngine(engine: Engine): Engine {
  return {
    ...engine,
    readPolicy: remembering(engine.readPolicy),
    changedKeys: remembering(engine.changedKeys),
  };
}
