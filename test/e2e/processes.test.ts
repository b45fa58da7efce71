import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startAppProcess } from "../support/github/app-process.js";
import { GATED, UNGATED } from "../support/github/app.js";
import { standIn } from "../support/github/fixtures.js";
import { startGitHub } from "../support/github/index.js";
import { PLATFORM, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { until } from "../support/until.js";

const FILES = { ...GATED, "platform.yaml": yaml(PLATFORM) };

async function start(github, env, role = "all") {
  const app = await startAppProcess(github, env, ["--role", role]);
  onTestFinished(() => app.child.kill("SIGKILL") && app.exited);
  return app;
}

test.skipIf(needs("redis-server"))(
  "a killed worker's job is taken over, and a burst makes one comment",
  async () => {
    const { github, repository } = await standIn(FILES);
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const env = (name) => ({
      REDIS_URL: redis.url,
      TAKEOVER_SECONDS: "2",
      CACHE_DIR: join(github.directory, name),
    });
    const [web, doomed] = await Promise.all([
      start(github, env("web"), "web"),
      start(github, env("one"), "worker"),
    ]);
    // Its fetch gets no answer, so it is still at work however late the signal comes.
    repository.stalled = [];
    const pull = await repository.openPull(UNGATED);
    await until(() =>
      expect([pull.check.status, repository.stalled.length > 0]).toEqual(["in_progress", true]),
    );
    doomed.child.kill("SIGKILL");
    await doomed.exited;
    for (const response of repository.stalled) response.destroy();
    repository.stalled = undefined;
    github.violations.length = 0;

    const heir = await start(github, env("two"), "worker");
    // The heir starts a run of its own, and ends the one that was left open.
    const blocked = { conclusion: "action_required" };
    await until(() => expect(pull.checkRuns).toMatchObject([blocked, blocked]));
    await Promise.all(Array.from({ length: 10 }, () => github.deliver(github.events[0])));
    await until(() => expect(pull.checkRuns[2].conclusion).toBe("action_required"));
    heir.child.kill("SIGTERM");
    expect([await heir.exited, pull.appComments.length, pull.checkRuns.length <= 4]).toEqual([0, 1, true]);

    expect((await fetch(`${web.url}/readyz`)).status).toBe(200);
    redis.stop();
    await until(async () => expect((await fetch(`${web.url}/readyz`)).status).toBe(503));
  },
);

test.each([
  [
    "review time",
    { REVIEW_SECONDS: "3" },
    [..."abcdefghijkl"].reduce((inner, name) => `[0,1,2,3,4,5,6,7,8,9].all(${name}, ${inner})`, "true"),
  ],
  [
    "review memory",
    { REVIEW_MEMORY_MB: "64" },
    `size(${[..."abcdefgh"].reduce((inner, name) => `[0,1,2,3,4,5,6,7,8,9].map(${name}, ${inner})`, "agent.name + agent.name")}) > 0`,
  ],
])("a review past the %s limit fails by that name, and the server lives", async (limit, env, when) => {
  const { github, repository } = await standIn({
    ...FILES,
    ".github/kagent-review/rules/heavy.yaml": yaml({ title: "Heavy", each: "agent", when, severity: "note" }),
  });
  const app = await start(github, env);
  const pull = await repository.openPull(UNGATED);
  await until(() => expect(pull.check.conclusion).toBe("failure"));
  expect(pull.check.output.summary).toContain(`${limit} limit`);
  expect((await fetch(`${app.url}/healthz`)).status).toBe(200);
});

test("a role of its own needs Redis", async () => {
  const { github } = await standIn();
  const app = await startAppProcess(github, {}, ["--role", "worker"]);
  expect([await app.exited, app.output]).toEqual([2, expect.stringContaining("REDIS_URL")]);
});

test("a wrongly signed webhook leaves one short line in the log", async () => {
  const { github } = await standIn();
  const app = await start(github, {});
  const before = app.output.length;
  const event = { id: "x".repeat(4000), name: "push", payload: { filler: "x".repeat(200_000) } };
  expect(await github.deliver(event, "another secret")).toBe(400);
  app.child.kill("SIGTERM");
  await app.exited;
  expect(app.output.slice(before)).toMatch(/^.{0,150}not signed with WEBHOOK_SECRET.{0,20}\n$/);
});

test.skipIf(needs("redis-server")).concurrent.for(["lost", "never reached"])(
  "SIGTERM ends a process whose Redis was %s",
  async (state, { onTestFinished }) => {
    const [github, redis] = [await startGitHub(), await startRedis()];
    onTestFinished(() => (redis.stop(), github.close()));
    if (state !== "lost") redis.stop();
    const app = await startAppProcess(github, { REDIS_URL: redis.url });
    onTestFinished(() => app.child.kill("SIGKILL"));
    if (state === "lost")
      await until(async () => expect((await fetch(`${app.url}/readyz`)).status).toBe(200));
    redis.stop();
    await until(() => expect(app.output).toContain("ECONNREFUSED"));
    app.child.kill("SIGTERM");
    expect(await app.exited).toBe(0);
  },
);
