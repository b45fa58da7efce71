import { expect, test } from "vitest";
import { runningApp } from "../support/github/app.js";
import { stallingServer } from "../support/github/stalling.js";

const [GREEN, BLOCKED] = ["success", "action_required"];
const conclusions = (runs) => runs.map(({ conclusion }) => conclusion);
const runsOn = (repository, head) => repository.checkRuns.filter((run) => run.head_sha === head);

/** `drain` gives up on a job after a few attempts. With no waits between them, it sees them all. */
function retryAtOnce({ queue }) {
  const add = queue.add.bind(queue);
  queue.add = (job) => add(job.attempt ? { ...job, delayMs: undefined } : job);
}

async function approved() {
  const app = await runningApp();
  retryAtOnce(app.server);
  const pull = await app.open();
  app.github.calls.length = 0;
  expect(await app.after(pull, pull.review("reviewer"))).toBe(GREEN);
  return { ...app, pull };
}

test("a first review takes at most 12 calls", async () => {
  const { github, open } = await runningApp();
  await open();
  expect(github.calls.filter(({ route }) => route.includes("/repos/")).length).toBeLessThanOrEqual(12);
});

test.each([403, 502])("a dismissal is heard after a long run of %i", async (status) => {
  const { github, pull, after } = await approved();
  github.fail((route) => route.includes("/repos/") && (status === 403 || route.startsWith("GET")), {
    status,
    times: 14,
  });
  expect(await after(pull, pull.dismiss(pull.reviews.find(({ state }) => state === "APPROVED")))).toBe(
    BLOCKED,
  );
});

test("late-job: a job that read an approval cannot win over the dismissal", async () => {
  const { github, open, after } = await runningApp();
  const [pull, other] = [await open(), await stallingServer(github)];
  await other.stallAfter(/GET .*reviews/, () => pull.review("reviewer"));
  expect(await after(pull, pull.dismiss(pull.reviews.find(({ state }) => state === "APPROVED")))).toBe(
    BLOCKED,
  );
  await other.resume();
  expect(pull.check.conclusion).toBe(BLOCKED);
  expect(pull.appComments[0].body).toContain(pull.check.output.summary.trim());
});

test("late-job: nor can a quiet one, which read it before it had a run", async () => {
  const { github, repository, open, after } = await runningApp();
  const [pull, other] = [await open(), await stallingServer(github)];
  const usual = github.webhookUrl;
  github.webhookUrl = undefined;
  await pull.review("reviewer");
  github.webhookUrl = usual;
  await other.stallAfter(/GET .*reviews/, () => repository.push({ "a.md": "a" }));
  await after(pull, pull.dismiss(pull.reviews.find(({ state }) => state === "APPROVED")));
  await other.resume();
  expect(new Set(conclusions(pull.checkRuns))).toEqual(new Set([BLOCKED]));
});

test("base-drift: every green is withdrawn before any is reviewed", async () => {
  const { github, repository, open, pull } = await approved();
  const [docs, other] = [await open({ "a.md": "a" }), await stallingServer(github)];
  const moved = repository.git("show", "main:platform.yaml").replace("crm.team.svc", "other.team.svc");
  let seen;
  github.fail((route) => {
    if (route.endsWith("/pulls/{pull_number}")) seen ??= conclusions([pull.check, docs.check]);
    return false;
  });
  github.webhookUrl = other.server.webhookUrl;
  await repository.push({ "platform.yaml": moved });
  await other.resume();
  expect([seen, conclusions([pull.check, docs.check])]).toEqual([
    [null, null],
    [BLOCKED, GREEN],
  ]);
  expect(conclusions(repository.checkRuns)).not.toContain(null);
});

test("a switched default branch gives the check its plain name", async () => {
  const { repository, open, done } = await runningApp();
  repository.commit("next", {});
  const pull = await open(undefined, { base: "next" });
  await done(repository.switchDefaultBranch("next"));
  expect(pull.checkRuns.map(({ name }) => name)).toEqual(["kagent-review: next", "kagent-review"]);
});

test("our comment is restored whoever changes it, and an approval of an earlier head still counts", async () => {
  const { pull, after } = await approved();
  await after(pull, pull.push({ "a.md": "a" }));
  const { body } = pull.appComments[0];
  for (const change of [
    (comment) => pull.editComment(comment, body.replace("set_b", "nothing"), "admin"),
    (comment) => pull.editComment(comment, "All is well.", "other[bot]"),
    (comment) => pull.deleteComment(comment, "admin"),
  ]) {
    expect(await after(pull, change(pull.appComments[0]))).toBe(GREEN);
    expect(pull.appComments.map((comment) => comment.body)).toEqual([body]);
  }
});

test("an edit whose event is lost is undone by the next quiet review", async () => {
  const { repository, pull, done } = await approved();
  pull.appComments[0].body = pull.appComments[0].body.replace("set_b", "nothing");
  await done(repository.push({ "a.md": "a" }));
  expect(pull.appComments[0].body).toContain(pull.check.output.summary.trim());
});

test("a passing fault does not fail a merge group, and a lasting one does in the end", async () => {
  const { github, repository, pull, done } = await approved();
  github.fail("/reviews", { status: 502 });
  github.fail("/permission", { status: 502 });
  const head = await done(repository.queue([pull]));
  expect(conclusions(runsOn(repository, head))).toEqual([GREEN]);
  github.fail("/pulls/", { status: 502, times: Infinity });
  await done(
    repository.emit("check_run", { action: "rerequested", check_run: runsOn(repository, head)[0] }, "admin"),
  );
  expect(conclusions(runsOn(repository, head))).toEqual([GREEN, "failure"]);
});

test("both Re-run buttons repeat a push check", async () => {
  const { repository, done } = await runningApp();
  await done(repository.push({ "helper.yaml": "" }));
  const head_sha = repository.tip("main");
  const [first] = repository.checkRuns;
  await done(repository.emit("check_run", { action: "rerequested", check_run: first }, "admin"));
  await done(repository.emit("check_suite", { action: "rerequested", check_suite: { head_sha } }, "admin"));
  const same = { name: "kagent-review (push)", conclusion: GREEN, output: first.output };
  expect(repository.checkRuns).toMatchObject([same, same, same]);
});
