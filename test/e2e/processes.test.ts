import { join } from "node:path";
import { Redis } from "ioredis";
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
const TAKEOVER_SECONDS = 3600;

async function start(github, env, role = "all") {
  const app = await startAppProcess(github, env, ["--role", role]);
  onTestFinished(() => app.child.kill("SIGKILL") && app.exited);
  return app;
}

/** Leaves Redis as TAKEOVER_SECONDS would: the one job's lock has lapsed, and BullMQ's last check has noted the job. */
async function lapseLock(url) {
  const redis = new Redis(url);
  try {
    const [lock] = await redis.keys("*:lock");
    const [, queue, job] = /^(.*):(.*):lock$/.exec(lock);
    const seconds = await redis.ttl(lock);
    expect([seconds > TAKEOVER_SECONDS / 2, seconds <= TAKEOVER_SECONDS]).toEqual([true, true]);
    await redis.del(lock, `${queue}:stalled-check`);
    await redis.sadd(`${queue}:stalled`, job);
  } finally {
    redis.disconnect();
  }
}

test.skipIf(needs("redis-server"))(
  "a killed worker's job is taken over, and a burst makes one comment",
  async () => {
    const { github, repository } = await standIn(FILES);
    const redis = await startRedis();
    onTestFinished(redis.stop);
    const env = (name) => ({
      REDIS_URL: redis.url,
      TAKEOVER_SECONDS: String(TAKEOVER_SECONDS),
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

    await lapseLock(redis.url);
    const heir = await start(github, env("two"), "worker");
    // The heir starts a run of its own, and ends the one that was left open.
    const blocked = { conclusion: "action_required" };
    await until(() => expect(pull.checkRuns).toMatchObject([blocked, blocked]));
    // Paused, so that the events are a burst to it however slowly they arrive.
    heir.child.kill("SIGSTOP");
    await Promise.all(Array.from({ length: 10 }, () => github.deliver(github.events[0])));
    heir.child.kill("SIGCONT");
    await until(() => expect(pull.checkRuns[2].conclusion).toBe("action_required"));
    heir.child.kill("SIGTERM");
    expect([await heir.exited, pull.appComments.length, pull.checkRuns.length <= 4]).toEqual([0, 1, true]);

    expect((await fetch(`${web.url}/readyz`)).status).toBe(200);
    redis.stop();
    await until(async () => expect((await fetch(`${web.url}/readyz`)).status).toBe(503));
  },
);

const ENDLESS_RULE = yaml({
  title: "Endless",
  each: "agent",
  when: [..."abcdefghijkl"].reduce((inner, name) => `[0,1,2,3,4,5,6,7,8,9].all(${name}, ${inner})`, "true"),
  severity: "note",
});
// A file and not a rule, whose own time limit would come first on a slow machine.
const HEAVY_FILE = `${GATED["helper.yaml"]}status: &heavy [${"[a],".repeat(500_000)}]\n`;

test.each([
  ["review time", { REVIEW_SECONDS: "1" }, { ".github/kagent-review/rules/endless.yaml": ENDLESS_RULE }],
  ["review memory", { REVIEW_MEMORY_MB: "64", REVIEW_SECONDS: "3600" }, { "heavy.yaml": HEAVY_FILE }],
])("a review past the %s limit fails by that name, and the server lives", async (limit, env, files) => {
  const { github, repository } = await standIn({ ...FILES, ...files });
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
