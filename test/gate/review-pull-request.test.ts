import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineInThisThread } from "../../src/gate/review-mirror.js";
import { reviewPullRequest } from "../../src/gate/review-pull-request.js";
import { toPullRequest } from "../../src/github/pulls.js";
import { LimitError } from "../../src/model/errors.js";
import { gitTree } from "../../src/tree/git-tree.js";
import { mirrorRepository, Mirror } from "../../src/tree/mirror.js";
import { NO_NEWS, riskyChange, riskyReview, standIn } from "../support/github/fixtures.js";

const LINES = "a\nb\nc\nd\ne\nf\n";

async function setUp(files = { "agent.yaml": LINES.replace("e", "E") } as Record<string, string>) {
  const { github, repository, api } = await standIn({ "agent.yaml": LINES });
  const pull = await repository.openPull(files);
  const mirror = new Mirror(`${github.env.CACHE_DIR}/mirrors/${repository.id}.git`);
  const gate = {
    ...engineInThisThread(),
    api,
    mirror,
    gitToken: async () => github.token(),
    now: Date.now,
    logError: () => {},
  };
  /** `result` is a review, or a reviewer. */
  const run = async (result, lastSeen?) => {
    const review = typeof result === "function" ? result : async () => result;
    return (await reviewPullRequest({ ...gate, review }, pull.number, { lastSeen })).ending;
  };
  return { github, repository, pull, mirror, run };
}

const at = (line, side = "head", path = "agent.yaml") => riskyChange({ location: { path, line, side } });
const throwing = (error) => () => Promise.reject(error);

test("a pull request with nothing about agents gets a green check and no comment", async () => {
  const { pull, run } = await setUp();
  await run(NO_NEWS);
  expect(pull.checkRuns).toMatchObject([{ name: "kagent-review", conclusion: "success" }]);
  expect(pull.comments).toEqual([]);
});

test("every call is of a pinned API version", async () => {
  const { github, pull, run } = await setUp();
  await run(riskyReview());
  expect(pull.appComments[0].body).toContain(pull.check.output.summary.trim());
  expect(new Set(github.calls.map(({ apiVersion }) => apiVersion))).toEqual(new Set(["2022-11-28"]));
});

test("a report whose changes have gone no longer shows them", async () => {
  const { pull, run } = await setUp();
  await run(riskyReview());
  await run(NO_NEWS);
  expect(pull.comments).toHaveLength(1);
  expect(pull.comments[0].body).not.toContain("delete_page");
});

test.each([
  ["waiting for approval", riskyReview(), "action_required"],
  ["a failing verdict", { ...riskyReview(), verdict: "fail" }, "failure"],
  ["a crash", throwing(new TypeError()), "failure"],
])("neutral-passes: %s blocks", async (_name, result, conclusion) => {
  const { pull, run } = await setUp();
  await run(result);
  expect(pull.checkRuns).toMatchObject([{ status: "completed", conclusion }]);
});

test("with enforce off, the report is the same and the check passes", async () => {
  const { pull, run } = await setUp();
  await run({ ...riskyReview(), verdict: "fail", policy: { ...NO_NEWS.policy, enforce: false } });
  expect(pull.check.conclusion).toBe("success");
  expect(pull.comments[0].body).toContain("delete_page");
});

test("a conflict fails, names the file, and is not reviewed", async () => {
  const { repository, pull, run } = await setUp();
  repository.commit("main", { "agent.yaml": LINES.replace("e", "other") });
  await run(NO_NEWS);
  expect(pull.check.conclusion).toBe("failure");
  expect(pull.check.output.summary).toMatch(/conflicts with `main`.* in `agent.yaml`/);
});

test("a limit is named, with how to re-run, and replaces the earlier report", async () => {
  const { pull, run } = await setUp();
  await run(riskyReview());
  await run(throwing(new LimitError("There are too many files.")));
  expect(pull.check.output.summary).toMatch(/too many files[^]*\/kagent-review rerun/);
  expect(pull.comments[0].body).toContain("too many files");
});

test("the text of an unforeseen error is not published", async () => {
  const { pull, run } = await setUp();
  await run(throwing(new Error("cannot parse hunter2")));
  expect(pull.check.output.summary).toContain("internal error");
  expect(JSON.stringify(pull.check)).not.toContain("hunter2");
});

test.each([
  ["git", "could not be fetched"],
  ["/comments", "status 403"],
  ["/pulls/", "status 403"],
])("a refusal of %s ends as a failed check that says why", async (route, reason) => {
  const { github, pull, run } = await setUp();
  github.fail(route, { status: 403, times: Infinity });
  expect(await run(NO_NEWS, toPullRequest(pull.toJSON()))).toBe("failed");
  expect(pull.checkRuns).toMatchObject([
    { conclusion: "failure", output: { summary: expect.stringContaining(reason) } },
  ]);
});

test("a pull request that the API does not know yet is asked for again", async () => {
  const { github, run } = await setUp();
  github.fail("/pulls/", { status: 404 });
  expect(await run(NO_NEWS)).toBe("published");
});

test("a closed pull request is left alone", async () => {
  const { pull, run } = await setUp();
  await pull.close();
  await run(riskyReview());
  expect([...pull.checkRuns, ...pull.comments]).toEqual([]);
});

test.each([
  ["the head moves", ({ pull }) => pull.push({ "b.txt": "b" })],
  ["the base moves", ({ repository }) => repository.commit("main", { "b.txt": "b" })],
  ["the target changes", ({ pull }) => pull.retarget("release")],
  ["it is closed", ({ pull }) => pull.close()],
])("late-job: nothing is published when %s during the review", async (_name, move) => {
  const world = await setUp();
  const ending = await world.run(async () => {
    await move(world);
    return { ...riskyReview(), verdict: "pass" };
  });
  expect(ending).toBe("superseded");
  expect(world.repository.checkRuns).toMatchObject([{ conclusion: "cancelled" }]);
  expect(world.pull.comments).toEqual([]);
});

test("a pull request in a stack is held to the stack's target", async () => {
  const { repository, pull, run } = await setUp();
  repository.commit("lower", { "b.txt": "b" });
  Object.assign(pull, { base: "lower", stack: { base: { ref: "main" } } });
  await run(NO_NEWS);
  expect(pull.check.name).toBe("kagent-review");
});

test("api-truncation: the engine gets every one of 3,500 changed files, and what the base has gained", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 3500 }, (_, index) => [`many/${index}.yaml`, "a: 1"]),
  );
  const { repository, run } = await setUp(files);
  repository.commit("main", { "later.yaml": "a: 1" });
  let sizes;
  await run(async (request) => {
    const { mirrorDirectory, baseTreeId, mergedTreeId } = JSON.parse(JSON.stringify(request));
    sizes = [baseTreeId, mergedTreeId].map(
      (id) => gitTree(mirrorRepository(mirrorDirectory), id).entries.size,
    );
    return NO_NEWS;
  });
  expect(sizes).toEqual([2, 3502]);
});

test("annotations and links count lines in the head, when the base has added some above", async () => {
  const { repository, pull, run } = await setUp();
  repository.commit("main", { "agent.yaml": `x\ny\n${LINES}` });
  await run(riskyReview([at(7)]));
  expect(pull.check.annotations).toMatchObject([
    { path: "agent.yaml", start_line: 5, annotation_level: "warning" },
  ]);
  expect(pull.comments[0].body).toContain(`/blob/${pull.head}/agent.yaml#L5`);
});

test("what only the base has is linked there, and gets no annotation", async () => {
  const { repository, pull, run } = await setUp();
  const base = repository.commit("main", { "new #1.yaml": LINES });
  await run(riskyReview([at(2, "head", "new #1.yaml")]));
  expect(pull.check.annotations).toEqual([]);
  expect(pull.comments[0].body).toContain(`/blob/${base}/new%20%231.yaml#L2`);
});

test("a removed line is annotated where it was", async () => {
  const { pull, run } = await setUp({ "agent.yaml": "b\nc\ne\nf\n" });
  await run(riskyReview([at(4, "base")]));
  expect(pull.check.annotations).toMatchObject([{ start_line: 3 }]);
});

test("a huge review stays within GitHub's limits, and its error is annotated first", async () => {
  const { pull, run } = await setUp();
  const changes = Array.from({ length: 600 }, (_, index) =>
    riskyChange({ what: `${"€".repeat(100)}${index}` }),
  );
  const { location, subject, environments } = changes[0];
  const error = {
    rule: "yaml",
    severity: "error",
    state: "new",
    message: "Bad.",
    fix: "Fix it.",
    fingerprint: "1",
  };
  await run({ ...riskyReview(changes), findings: [{ ...error, location, subject, environments }] });
  expect(pull.check.conclusion).toBe("action_required");
  expect(pull.check.annotations).toHaveLength(50);
  expect(pull.check.annotations[0]).toMatchObject({ annotation_level: "failure", message: "Bad. Fix it." });
});

test("attack-on-the-bot: a branch name is never run, and no file is checked out", async () => {
  const { repository, pull, mirror, run } = await setUp();
  const branch = "-x;$(touch${IFS}ran)";
  repository.commit(branch, {});
  await pull.retarget(branch);
  await run(NO_NEWS);
  expect(pull.check).toMatchObject({ name: `kagent-review: ${branch}`, conclusion: "success" });
  const left = ["ran", "agent.yaml"].filter((name) => existsSync(join(mirror.repository.directory, name)));
  expect(left).toEqual([]);
});
