import { expect, test } from "vitest";
import { digestOf, runningApp, UNGATED } from "../support/github/app.js";

const OUTSIDERS = Array.from({ length: 60 }, (_, index) => `outsider${index}`);

const approve = (pull, login) => pull.addComment(login, `/kagent-review approve ${digestOf(pull)}`);
const override = (pull, login) => pull.addComment(login, `/kagent-review override ${pull.head} outage`);
const review = (pull, login) => pull.review(login);

test.each([
  ["review", review],
  ["approve comment", approve],
  ["override", override],
])("an administrator's %s counts amid a crowd of outsiders, in few look-ups", async (_, act) => {
  const { github, open, after } = await runningApp();
  const pull = await open();
  const { webhookUrl } = github;
  const unheard = async (logins) => {
    github.webhookUrl = undefined;
    for (const login of logins) await act(pull, login);
    github.webhookUrl = webhookUrl;
    github.calls.length = 0;
    return after(pull, pull.emit("reopened"));
  };
  expect(await unheard([...OUTSIDERS, "reader"])).toBe("action_required");
  expect(await unheard(["admin", ...OUTSIDERS.map((login) => `${login}b`)])).toBe("success");
  expect(github.calls.filter(({ route }) => route.includes("collaborators"))).toHaveLength(11);
});

test("a crowd hides neither why a writer's approval does not count, nor that GitHub did not answer", async () => {
  const { github, open, after } = await runningApp("approvals: { high: { count: 1, from: ['@admin'] } }");
  const pull = await open();
  for (const login of [...OUTSIDERS, "reviewer"]) approve(pull, login);
  await after(pull, pull.emit("reopened"));
  expect(pull.check.output.summary).toContain("`reviewer` does not count: the settings name other approvers");
  approve(pull, "admin");
  github.fail((route) => route.endsWith("/collaborators"), { status: 403, times: Infinity });
  expect(await after(pull, pull.emit("reopened"))).not.toBe("success");
  expect(pull.check.output.summary).toContain("GitHub did not answer");
});

test.each([
  ["approval", approve],
  ["override", override],
])("a hidden %s holds until it is edited", async (_, act) => {
  const { github, open, after } = await runningApp();
  const pull = await open();
  const comment = act(pull, "admin");
  github.hideComment(comment);
  expect(await after(pull, pull.emit("reopened"))).toBe("success");
  expect(await after(pull, pull.editComment(comment, `${comment.body}\n\nThanks`))).toBe("action_required");
});

test("an approval outlives text added around our report", async () => {
  const { repository, open, after } = await runningApp();
  const pull = await open();
  await after(pull, pull.review("reviewer"));
  const [report] = pull.appComments;
  report.body = `Above\n\n${report.body}\n\nBelow`.replaceAll("\n", "\r\n");
  repository.commit("main", { "README.md": "Agents\n" });
  expect(await after(pull, pull.rebase(UNGATED))).toBe("success");
  expect(pull.appComments.map(({ body }) => body.includes("Below"))).toEqual([false]);
});

test("those who can be asked for a review are, whoever else is named", async () => {
  const { repository, open } = await runningApp(
    "approvals: { high: { count: 1, from: ['@gone', '@admin', '@acme/old', '@acme/security'] } }",
  );
  repository.teamsWithoutAccess = ["old"];
  expect((await open()).requested).toEqual(["admin", "security"]);
});

test("with enforce: false nobody is asked for a review", async () => {
  const { open } = await runningApp("enforce: false\napprovals: { high: { count: 1, from: ['@admin'] } }");
  const pull = await open();
  expect([pull.appComments.length, pull.requested]).toEqual([1, []]);
});
