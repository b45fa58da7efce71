import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { readConfig, type Role } from "./config.js";
import { enginePool } from "./engine-pool.js";
import { startServer } from "./server.js";

/** With a high heap limit, V8 lets garbage reach three times what is live. This holds for every thread. */
const HEAP_GROWTH = "--heap-growing-percent=50";
const EXIT_MS = 1000;

/** Runs the App until SIGINT or SIGTERM, then finishes the jobs that it has. */
export async function serve(env: NodeJS.ProcessEnv, role: Role = "all"): Promise<void> {
  const config = readConfig(env, role);
  setFlagsFromString(HEAP_GROWTH);
  const engine = enginePool(config);
  try {
    const server = await startServer(config, engine);
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    await server.stop();
  } finally {
    await engine.close();
    // A sweep that was cut short, or a client that still tries to reach Redis, must not keep the process.
    setTimeout(() => process.exit(), EXIT_MS).unref();
  }
}
