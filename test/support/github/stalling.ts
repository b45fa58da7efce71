import { join } from "node:path";
import { onTestFinished } from "vitest";
import { readConfig } from "../../../src/app/config.js";
import { startServer } from "../../../src/app/server.js";
import { engineInThisThread } from "../../../src/gate/review-mirror.js";
import { InputError } from "../../../src/model/errors.js";
import { Unthrottled } from "./app.js";
import { holdDelayedJobs } from "./timeless.js";

/** A further server on a stand-in. It shares no queue with the others, as when Redis has lost its locks. */
export async function stallingServer(github) {
  let [dead, stall, release] = [false, undefined, () => {}];
  const Octokit = Unthrottled.plugin((octokit) => {
    octokit.hook.wrap("request", async (request, options) => {
      if (dead) throw new InputError("The process is gone.");
      const route = `${options.method} ${options.url}`;
      const response = await request(options);
      if (stall?.route.test(route)) {
        const { reached, released } = stall;
        stall = undefined;
        reached();
        await released;
      }
      return response;
    });
  });
  const env = {
    ...github.env,
    CACHE_DIR: join(github.directory, `cache-${github.nextId()}`),
    LOG_LEVEL: "fatal",
  };
  const server = await startServer(readConfig(env), engineInThisThread(), Octokit);
  holdDelayedJobs(server);
  const resume = () => {
    stall = undefined;
    release();
    return server.queue.drain();
  };
  /** Its jobs write nothing more, and none is tried again. */
  const kill = async () => {
    if (dead) return;
    dead = true;
    await resume();
    await server.stop();
  };
  onTestFinished(kill);
  return {
    server,
    resume,
    kill,
    /** Sends it the action's event, and stalls the first job that has got its answer from `route`. */
    async stallAfter(route, action) {
      const released = new Promise((resolve) => (release = resolve));
      const stalled = new Promise((reached) => (stall = { route, reached, released }));
      const usual = github.webhookUrl;
      github.webhookUrl = server.webhookUrl;
      await action();
      github.webhookUrl = usual;
      await Promise.race([stalled, server.queue.drain()]);
    },
  };
}
