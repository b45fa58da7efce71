import { once } from "node:events";
import { IN_THIS_THREAD } from "../gate/review-mirror.js";
import { readConfig } from "./config.js";
import { startServer } from "./server.js";

/** Runs the App until SIGINT or SIGTERM, then finishes the queued reviews. */
export async function serve(env: NodeJS.ProcessEnv): Promise<void> {
  const server = await startServer(readConfig(env), IN_THIS_THREAD);
  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  await server.stop();
}
