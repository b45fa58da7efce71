import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runningApp, UNGATED } from "../support/github/app.js";

const mirrorOf = (github, { id }) => join(github.env.CACHE_DIR, "mirrors", `${id}.git`);

test("lost-webhook: the sweep repairs a missing check, a stuck one and one that is out of date", async () => {
  const { github, repository, server, open, done } = await runningApp();
  const [stuck, stale] = [await open(), await open()];
  await done(server.sweep());
  github.webhookUrl = undefined;
  const missing = await repository.openPull(UNGATED);
  Object.assign(stuck.check, { status: "in_progress", conclusion: null, external_id: "1:crashed" });
  await stale.review("reviewer");
  await done(server.sweep());
  expect([stuck, stale, missing].map(({ check }) => check.conclusion)).toEqual([
    "action_required",
    "success",
    "action_required",
  ]);
  expect(stuck.checkRuns.filter(({ conclusion }) => !conclusion)).toEqual([]);
});

test("the sweep gives a merge group its missing check, finishes a stuck one, and leaves a finished one", async () => {
  const { github, repository, server, open, done } = await runningApp();
  const pull = await open();
  await done(pull.review("reviewer"));
  github.webhookUrl = undefined;
  const head = await repository.queue([pull]);
  const runs = () => repository.checkRuns.filter((run) => run.head_sha === head);
  await done(server.sweep());
  expect(runs()).toMatchObject([{ name: "kagent-review", conclusion: "success" }]);
  Object.assign(runs()[0], { status: "in_progress", conclusion: null });
  await done(server.sweep());
  await done(server.sweep());
  expect(runs()).toMatchObject([{ conclusion: "success" }]);
});

test("a sweep keeps to its budget, takes the latest pull request first, and reaches them all", async () => {
  const { github, repository, server, done } = await runningApp("", {}, { SWEEP_CALLS: "30" });
  github.webhookUrl = undefined;
  const pulls = [];
  for (let count = 0; count < 4; count++) pulls.push(await repository.openPull({ "a.md": String(count) }));
  const pass = () => done(server.sweep()).then(() => github.calls.splice(0).length);
  expect(await pass()).toBeLessThanOrEqual(30);
  expect(pulls.filter(({ check }) => check)).toEqual([pulls[3]]);
  for (let count = 0; count < 6; count++) await pass();
  expect(pulls.map(({ checkRuns }) => checkRuns.length)).toEqual([1, 1, 1, 1]);
  for (let count = 0; count < 4; count++) await pass();
  await done(server.sweep());
  expect(github.calls.filter(({ route }) => /check-runs|pull_number/.test(route))).toEqual([]);
});

test("a review that the sweep queued and GitHub refused does not settle a green check", async () => {
  const { github, server, open, done, after } = await runningApp();
  const pull = await open();
  await done(pull.review("reviewer"));
  github.webhookUrl = undefined;
  await pull.dismiss(pull.reviews.find(({ state }) => state === "APPROVED"));
  github.fail((route) => route.endsWith("/pulls/{pull_number}"), { status: 403, times: Infinity });
  expect(await after(pull, server.sweep())).toBe("success");
  github.faults.length = 0;
  expect(await after(pull, server.sweep())).toBe("action_required");
});

test("the sweep finishes an open push check, and follows a switch of the default branch", async () => {
  const { github, repository, server, open, done } = await runningApp();
  await done(repository.push({ "a.md": "a" }));
  const run = Object.assign(repository.checkRuns[0], { status: "in_progress", conclusion: null });
  repository.commit("next", { "b.md": "b" });
  const pull = await open(UNGATED, { base: "next" });
  await done(server.sweep());
  expect(run.conclusion).toBe("success");
  github.webhookUrl = undefined;
  await repository.switchDefaultBranch("next");
  await done(server.sweep());
  expect(pull.check).toMatchObject({ name: "kagent-review", conclusion: "action_required" });
});

test("a review that GitHub fails is tried again, and makes one comment", async () => {
  const { github, open } = await runningApp();
  github.fail("GET /repos/{owner}/{repo}/issues", { status: 502 });
  const pull = await open();
  expect([pull.checkRuns.map(({ conclusion }) => conclusion), pull.appComments.length]).toEqual([
    ["failure", "action_required"],
    1,
  ]);
});

test("a damaged mirror is rebuilt", async () => {
  const { github, repository, open, after } = await runningApp();
  const pull = await open();
  const objects = join(mirrorOf(github, repository), "objects");
  for (const name of readdirSync(objects, { recursive: true }).filter((path) =>
    /^\w\w\/\w+$|\.pack$/.test(path),
  )) {
    rmSync(join(objects, name));
    writeFileSync(join(objects, name), "damaged");
  }
  expect(await after(pull, pull.rerunCheck())).toBe("action_required");
});

test("mirrors beyond the cache's size are removed", async () => {
  const { github, repository, open } = await runningApp("", {}, { MAX_CACHE_MB: "0" });
  expect((await open()).check.conclusion).toBe("action_required");
  expect(existsSync(mirrorOf(github, repository))).toBe(false);
});

test("a repository past the size limit fails by that name, once, and is not fetched", async () => {
  const { github, repository, server, open, done } = await runningApp();
  repository.kilobytes = 3_000_000;
  const pull = await open();
  await done(server.sweep());
  expect(pull.checkRuns).toMatchObject([
    { conclusion: "failure", output: { summary: expect.stringContaining("repository size limit") } },
  ]);
  expect(existsSync(join(mirrorOf(github, repository), "refs/kept"))).toBe(false);
});

test("health, readiness and metrics are served, and a body past 25 MB is refused", async () => {
  const { server, open } = await runningApp();
  await open();
  const get = (path) => fetch(new URL(path, server.webhookUrl));
  expect([(await get("/healthz")).status, (await get("/readyz")).status]).toEqual([200, 200]);
  expect(await (await get("/metrics")).text()).toContain(
    'kagent_review_job_seconds_count{task="review",ending="published"} 1',
  );
  // The server may close the connection before the client has finished sending.
  await fetch(server.webhookUrl, { method: "POST", body: Buffer.alloc(26 * 1024 * 1024) }).catch(() => {});
  expect(await (await get("/metrics")).text()).toContain(
    'kagent_review_webhook_seconds_count{status="413"} 1',
  );
});
