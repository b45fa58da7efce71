import { expect, test } from "vitest";
import { GATED, runningApp, UNGATED } from "../support/github/app.js";

test.each([
  ["help", "approve DIGEST"],
  ["explain helper", "runs unasked"],
  ["explain approval-removed", "rules: { approval-removed: medium }"],
  ["explain helpr", "Did you mean helper?"],
  ["aprove", "Did you mean `/kagent-review approve`"],
])("%s is answered", async (command, answer) => {
  const { open, done } = await runningApp();
  const pull = await open();
  await done(pull.comment("author", `/kagent-review ${command}`));
  expect(pull.appComments.at(-1).body).toContain(answer);
});

test("passers-by get a few replies, bots none, and a redelivery no second one", async () => {
  const { github, open, done } = await runningApp();
  const pull = await open();
  await done(pull.comment("helpful[bot]", "/kagent-review help"));
  await done(pull.comment("stranger", "/kagent-review rerun"));
  await done(github.deliver(github.events.at(-1)));
  expect(pull.appComments).toHaveLength(2);
  for (let count = 0; count < 5; count++) await done(pull.comment(`stranger${count}`, "/kagent-review help"));
  expect([pull.appComments.length, pull.checkRuns.length]).toEqual([4, 1]);
});

test("a comment whose changes have gone says so, and the check has a Re-run button", async () => {
  const { open, done } = await runningApp();
  const pull = await open();
  await done(pull.push(GATED));
  expect(pull.appComments[0].body).toContain("no longer part of the pull request");
  expect(pull.check.actions).toMatchObject([{ label: "Re-run" }]);
});

test("a push to the default branch that would have needed approval fails its own check", async () => {
  const { repository, done } = await runningApp();
  await done(repository.push(UNGATED));
  expect(repository.checkRuns).toMatchObject([
    {
      name: "kagent-review (push)",
      conclusion: "failure",
      output: { title: "High risk: went around the check" },
    },
  ]);
});

test("a review takes at most twelve API calls, with inline comments or with an approval", async () => {
  const { github, open, done } = await runningApp();
  const calls = () => github.calls.splice(0).filter(({ route }) => route.includes("/repos/")).length;
  const pull = await open();
  expect([pull.reviewComments.length, calls() <= 12]).toEqual([1, true]);
  await done(pull.review("reviewer"));
  calls();
  await done(pull.push({ "a.md": "a" }));
  expect([pull.check.conclusion, calls() <= 12]).toEqual(["success", true]);
});
