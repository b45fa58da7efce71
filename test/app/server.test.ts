import { ProbotOctokit } from "probot";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../src/app/config.js";
import { startServer } from "../../src/app/server.js";
import { engineInThisThread } from "../../src/gate/review-mirror.js";
import { NO_NEWS, riskyReview, standIn } from "../support/github/fixtures.js";

// Unlike the client of other tests, this one keeps Probot's own retries.
const Retrying = ProbotOctokit.defaults((options) => ({ ...options, throttle: { enabled: false } }));

async function setUp(review = async () => riskyReview()) {
  const { github, repository } = await standIn();
  const server = await startServer(
    readConfig({ ...github.env, LOG_LEVEL: "fatal" }),
    { ...engineInThisThread(), review },
    Retrying,
  );
  onTestFinished(() => server.stop());
  github.webhookUrl = server.webhookUrl;
  const settled = async (action) => {
    const result = await action;
    await server.queue.drain();
    return result;
  };
  const open = (options?) => settled(repository.openPull({ "agent.yaml": "a: 1\n" }, options));
  return { github, repository, server, settled, open };
}

test.each([
  ["a push", (pull) => pull.push({ "b.txt": "b" })],
  ["reopening", (pull) => pull.close().then(() => pull.reopen())],
  ["leaving draft", (pull) => pull.emit("ready_for_review")],
  ["the check's re-run button", (pull) => pull.rerunCheck()],
  ["the suite's re-run button", (pull) => pull.rerunSuite()],
  ["the author's command", (pull) => pull.comment("author", "/kagent-review")],
  ["a maintainer's command", (pull) => pull.comment("maintainer", "/kagent-review rerun")],
])("a pull request from a fork is reviewed again on %s, in the same comment", async (_name, act) => {
  const { github, repository, settled, open } = await setUp();
  repository.roles.set("maintainer", "maintain");
  const pull = await open({ source: repository.fork("author") });
  await settled(act(pull));
  expect(repository.checkRuns.map(({ conclusion }) => conclusion)).toEqual([
    "action_required",
    "action_required",
  ]);
  expect(pull.appComments.map(({ body }) => body)).toEqual([expect.stringContaining(pull.head.slice(0, 7))]);
  expect(new Set(github.gitCalls.map(({ fullName }) => fullName))).toEqual(new Set([repository.fullName]));
});

test.each([
  ["a new title", (pull) => pull.emit("edited", { changes: { title: { from: "Old" } } })],
  ["a passer-by's command", (pull) => pull.comment("stranger", "/kagent-review rerun")],
  ["a triager's command", (pull) => pull.comment("triager", "/kagent-review rerun")],
  ["a bot's command", (pull) => pull.comment("helper[bot]", "/kagent-review rerun")],
  ["a quoted command", (pull) => pull.comment("author", "> /kagent-review rerun")],
])("%s starts no review", async (_name, act) => {
  const { repository, settled, open } = await setUp();
  repository.roles.set("triager", "triage").set("helper[bot]", "write");
  await settled(act(await open()));
  expect(repository.checkRuns).toHaveLength(1);
});

test("retarget: a pass against another branch is not a pass for the default one", async () => {
  const results = [NO_NEWS, riskyReview()];
  const { repository, settled, open } = await setUp(async () => results.shift());
  repository.commit("lax", { "b.txt": "b" });
  const pull = await open({ base: "lax" });
  await settled(pull.retarget("main"));
  expect(pull.checkRuns).toMatchObject([
    { name: "kagent-review: lax", conclusion: "success" },
    { name: "kagent-review", conclusion: "action_required" },
  ]);
});

test("late-job: an old event that comes last reviews the newest head", async () => {
  const { github, repository, settled, open } = await setUp();
  const pull = await open();
  await settled(pull.push({ "b.txt": "b" }));
  await settled(github.deliver(github.events[0]));
  expect(repository.checkRuns.slice(1).map(({ head_sha }) => head_sha)).toEqual([pull.head, pull.head]);
});

test("late-job: a base that moves during the review is reviewed again, with no event", async () => {
  let base;
  const { repository, open } = await setUp(async () => {
    base ??= repository.commit("main", { "b.txt": "b" });
    return riskyReview();
  });
  const pull = await open();
  expect(pull.checkRuns.map(({ conclusion }) => conclusion)).toEqual(["cancelled", "action_required"]);
  expect(pull.appComments[0].body).toContain(base.slice(0, 7));
});

test("a webhook is answered before its review ends", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { repository, settled } = await setUp(() => held);
  const pull = await repository.openPull({ "a.txt": "a" });
  expect(pull.check?.conclusion).toBeFalsy();
  await settled(release(NO_NEWS));
  expect(pull.check.conclusion).toBe("success");
});

test("a webhook signed with another secret is refused", async () => {
  const { github, repository, settled, open } = await setUp();
  await open();
  expect(await settled(github.deliver(github.events[0], "development"))).toBe(400);
  expect(repository.checkRuns).toHaveLength(1);
});

test("Probot's own retries make no duplicates after a 502", async () => {
  const { github, open } = await setUp();
  for (const route of [/POST.*check-runs/, /POST.*comments/, /PATCH.*check-runs/]) {
    github.fail((called) => route.test(called), { afterEffect: true });
  }
  const pull = await open();
  expect(github.calls.filter(({ status }) => status === 502)).toHaveLength(3);
  expect([pull.checkRuns.length, pull.check.annotations.length, pull.comments.length]).toEqual([1, 1, 1]);
});

test("attack-on-the-bot: git's token can read one repository and do nothing else", async () => {
  const { github, repository, open } = await setUp();
  await open();
  const grants = [...new Set(github.gitCalls.map(({ token }) => github.tokens.get(token)))];
  expect(grants).toEqual([
    { installationId: 1, repositoryIds: [repository.id], permissions: { contents: "read" } },
  ]);
});

test("other paths are not found, and a port in use is named", async () => {
  const { github, server } = await setUp();
  expect((await fetch(new URL("/probot", server.webhookUrl))).status).toBe(404);
  const config = readConfig({ ...github.env, PORT: new URL(server.webhookUrl).port });
  await expect(startServer(config, {})).rejects.toThrow("EADDRINUSE");
});
