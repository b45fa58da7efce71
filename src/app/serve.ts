import { once } from "node:events";
import { readConfig, type Role } from "./config.js";
import { enginePool } from "./engine-pool.js";
import { startServer } from "./server.js";

/** Runs the App until SIGINT or SIGTERM, then finishes the jobs that it has. */
export async function serve(env: NodeJS.ProcessEnv, role: Role = "all"): Promise<void> {
  const config = readConfig(env, role);
  const engine = enginePool(config);
  try {
    const server = await startServer(config, engine);
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    await server.stop();
  } finally {
    await engine.close();
  }
}
