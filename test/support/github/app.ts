import { ProbotOctokit } from "probot";
import { onTestFinished } from "vitest";
import { readConfig } from "../../../src/app/config.js";
import { startServer } from "../../../src/app/server.js";
import { engineInThisThread } from "../../../src/gate/review-mirror.js";
import { agent, PLATFORM, SETTINGS, tools, yaml } from "../manifests.js";
import { standIn } from "./fixtures.js";
import { holdDelayedJobs } from "./timeless.js";

// Probot otherwise keeps writes a second apart, and comments three.
export const Unthrottled = ProbotOctokit.defaults((options) => ({
  ...options,
  throttle: { enabled: false },
  retry: { enabled: false },
}));

/** The file of an agent with these tools, of which `gated` ask first. */
export const helper = (names, gated = [], more = {}) => ({
  "helper.yaml": yaml(
    agent("helper", {
      tools: [tools("crm", ["get_a", ...names], gated.length > 0 ? { requireApproval: gated } : {})],
      ...more,
    }),
  ),
});
export const GATED = helper(["set_b"], ["set_b"]);
export const UNGATED = helper(["set_b"]);

export const digestOf = (pull) => /approve (\w{20})/.exec(pull.appComments[0].body)[1];

// As in the App, one engine serves every repository.
const engine = engineInThisThread();

/** The real server and engine, over a repository whose agent has one gated tool. `done` waits for what an action sets off. */
export async function runningApp(settings = "", files = {}, env = {}) {
  const { github, repository } = await standIn({
    ...GATED,
    "platform.yaml": yaml(PLATFORM),
    [SETTINGS]: settings,
    ...files,
  });
  for (const [login, role] of Object.entries({
    author: "write",
    reviewer: "write",
    second: "maintain",
    admin: "admin",
    reader: "read",
  }))
    repository.roles.set(login, role);
  const server = await startServer(
    readConfig({ ...github.env, LOG_LEVEL: "fatal", ...env }),
    engine,
    Unthrottled,
  );
  holdDelayedJobs(server);
  onTestFinished(() => server.stop());
  github.webhookUrl = server.webhookUrl;
  const done = async (action) => {
    const result = await action;
    await server.queue.drain();
    return result;
  };
  /** The check's conclusion once the action has been dealt with. */
  const after = (pull, action) => done(action).then(() => pull.check.conclusion);
  const open = (changed = UNGATED, options?) => done(repository.openPull(changed, options));
  return { github, repository, server, done, after, open };
}
