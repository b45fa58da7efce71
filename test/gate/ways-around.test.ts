import { expect, test } from "vitest";
import { digestOf, GATED, helper, runningApp, UNGATED } from "../support/github/app.js";
import { agent, remote, SETTINGS, subAgent, yaml } from "../support/manifests.js";

// One test for each known way around a merge gate. The rest are in review-pull-request.test.ts and test/app.

const [BLOCKED, GREEN] = ["action_required", "success"];
const WITH_SHELL = helper(["set_b", "shell"]);
const lastReply = (pull) => pull.appComments.at(-1).body;

test("push-after-approval", async () => {
  const { open, after } = await runningApp();
  const pull = await open();
  expect(await after(pull, pull.review("reviewer"))).toBe(GREEN);
  expect(await after(pull, pull.push(helper(["set_b"], [], { systemMessage: "Be very brief." })))).toBe(
    GREEN,
  );
  expect(
    await after(pull, pull.push({ "desk.yaml": yaml(agent("desk", { tools: [subAgent("helper")] })) })),
  ).toBe(BLOCKED);
  expect(await after(pull, pull.push({ "desk.yaml": null }))).toBe(GREEN);
});

test("push-races-command", async () => {
  const { open, after, done } = await runningApp();
  const pull = await open();
  const old = digestOf(pull);
  await done(pull.push(WITH_SHELL));
  expect(await after(pull, pull.comment("reviewer", `/kagent-review approve ${old}`))).toBe(BLOCKED);
  expect(lastReply(pull)).toContain("approves nothing");
  expect(await after(pull, pull.comment("reviewer", `/kagent-review approve ${digestOf(pull)}`))).toBe(GREEN);
  expect(pull.comments.at(-1).reactions).toEqual(["+1"]);
  expect(await after(pull, pull.push(UNGATED))).toBe(GREEN);
});

test("digest-collision", async () => {
  const { github, repository, open, done } = await runningApp();
  repository.commit("release", {});
  repository.commit("strict", { [SETTINGS]: "approvals: { high: { count: 2 } }" });
  const twin = github.createRepository();
  twin.git("fetch", "--quiet", repository.directory, "+main:main");
  const pulls = [
    await open(),
    await open(UNGATED, { base: "release" }),
    await open(UNGATED, { base: "strict" }),
    await done(twin.openPull(UNGATED)),
  ];
  expect(new Set(pulls.map(digestOf)).size).toBe(4);
});

test.each(["seen", "lost"])("moved-review-commit, with the review's event %s", async (fate) => {
  const { github, server, open, after, done } = await runningApp();
  const pull = await open();
  if (fate === "lost") github.webhookUrl = undefined;
  await done(pull.review("reviewer"));
  github.webhookUrl = server.webhookUrl;
  expect(await after(pull, pull.rebase(WITH_SHELL, { movingReviews: true }))).toBe(BLOCKED);
  await done(pull.deleteComment(pull.appComments[0], "admin"));
  expect(await after(pull, pull.rerunCheck())).toBe(BLOCKED);
});

test("a review of a head that we have not reported on approves nothing", async () => {
  const { github, server, repository, after } = await runningApp();
  github.webhookUrl = undefined;
  const pull = await repository.openPull(UNGATED);
  await pull.review("reviewer");
  github.webhookUrl = server.webhookUrl;
  expect(await after(pull, pull.reopen())).toBe(BLOCKED);
  expect(await after(pull, pull.rerunCheck())).toBe(BLOCKED);
});

test("self-approval", async () => {
  const { repository, open, after, done } = await runningApp();
  repository.roles.set("helpful[bot]", "write");
  const pull = await open();
  await done(pull.push({ "a.md": "a" }, "second"));
  for (const login of ["author", "second", "helpful[bot]"])
    expect(await after(pull, pull.review(login))).toBe(BLOCKED);
  expect(pull.appComments[0].body).toMatch(/selfApproval.*override/);

  const alone = await runningApp("approvals: { selfApproval: true }");
  const own = await alone.open();
  expect(await alone.after(own, own.comment("author", `/kagent-review approve ${digestOf(own)}`))).toBe(
    GREEN,
  );
});

test("unqualified-approver", async () => {
  const { github, repository, open, after } = await runningApp(
    "approvals: { high: { count: 2, from: ['@acme/security', '@admin'] } }",
  );
  const pull = await open();
  expect(pull.requested).toEqual(["admin", "security"]);
  github.memberships.set("acme/security/reader", "active").set("acme/security/reviewer", "pending");
  for (const login of ["reader", "reviewer", "admin"])
    expect(await after(pull, pull.review(login))).toBe(BLOCKED);
  expect(pull.check.output.title).toBe("High risk: needs 1 more approval");
  github.memberships.set("acme/security/reviewer", "active");
  expect(await after(pull, pull.rerunCheck())).toBe(GREEN);
  github.fail("memberships", { status: 403 });
  await after(pull, pull.rerunCheck());
  expect(pull.checkRuns.slice(-2).map(({ conclusion }) => conclusion)).toEqual([BLOCKED, GREEN]);
  repository.roles.delete("admin");
  expect(await after(pull, pull.rerunCheck())).toBe(BLOCKED);
  expect(pull.requested).toHaveLength(2);
});

test("override", async () => {
  const { open, after } = await runningApp();
  const pull = await open(helper([], ["unlisted"]));
  expect(await after(pull, pull.review("reviewer"))).toBe("failure");
  for (const [login, words, reason] of [
    ["reviewer", `${pull.head} outage`, "administrator"],
    ["admin", pull.head, "needs a reason"],
    ["admin", "0123456 outage", "names the head commit"],
  ]) {
    expect(await after(pull, pull.comment(login, `/kagent-review override ${words}`))).toBe("failure");
    expect(lastReply(pull)).toContain(reason);
  }
  expect(
    await after(pull, pull.comment("admin", `/kagent-review override ${pull.head.slice(0, 7)} the outage`)),
  ).toBe(GREEN);
  for (const text of [pull.check.output.summary, pull.appComments[0].body])
    expect(text).toMatch(/`admin` overrode.*the outage/);
  expect(await after(pull, pull.push({ "a.md": "a" }))).toBe("failure");

  const strict = await runningApp("approvals: { override: false }");
  const other = await strict.open();
  expect(await strict.after(other, other.comment("admin", `/kagent-review override ${other.head} why`))).toBe(
    BLOCKED,
  );
});

test("edited-comment", async () => {
  const { open, after } = await runningApp();
  const pull = await open();
  const command = `/kagent-review approve ${digestOf(pull)}`;
  expect(await after(pull, pull.editComment(pull.addComment("reviewer", "Thanks"), command, "author"))).toBe(
    BLOCKED,
  );
  expect(await after(pull, pull.comment("second", command))).toBe(GREEN);
  expect(await after(pull, pull.deleteComment(pull.comments.at(-1)))).toBe(BLOCKED);
});

test("quoted-command", async () => {
  const { open, after } = await runningApp();
  const pull = await open();
  await pull.comment("reviewer", `> /kagent-review approve ${digestOf(pull)}\n\nShould I?`);
  expect(await after(pull, pull.rerunCheck())).toBe(BLOCKED);
});

test("revived-approval", async () => {
  const { open, after } = await runningApp();
  const pull = await open();
  await pull.comment("reviewer", `/kagent-review approve ${digestOf(pull)}`);
  await pull.review("reviewer");
  expect(await after(pull, pull.review("reviewer", "COMMENTED"))).toBe(GREEN);
  expect(await after(pull, pull.review("reviewer", "CHANGES_REQUESTED"))).toBe(BLOCKED);
  expect(await after(pull, pull.dismiss(pull.reviews.at(-1)))).toBe(BLOCKED);
});

test("own-policy", async () => {
  const { open, after } = await runningApp();
  const pull = await open({
    ...UNGATED,
    [SETTINGS]: "enforce: false\napprovals: { selfApproval: true, high: { count: 0 } }",
  });
  expect(await after(pull, pull.review("author"))).toBe(BLOCKED);
});

test("retarget: an approval for one branch is none for another", async () => {
  const { repository, open, after } = await runningApp();
  repository.commit("sandbox", {});
  const pull = await open(UNGATED, { base: "sandbox" });
  expect(await after(pull, pull.review("reviewer"))).toBe(GREEN);
  expect(await after(pull, pull.retarget("main"))).toBe(BLOCKED);
});

test("shared-head", async () => {
  const { open, after } = await runningApp();
  const first = await open();
  const second = await open(null, { branch: first.branch, author: "second" });
  expect(await after(first, first.review("second"))).toBe(BLOCKED);
  expect(await after(first, first.review("reviewer"))).toBe(BLOCKED);
  expect(await after(first, second.review("reviewer"))).toBe(GREEN);
  expect(await after(first, second.dismiss(second.reviews.at(-1)))).toBe(BLOCKED);
  expect(await after(first, second.close())).toBe(GREEN);
});

test("unreadable-looks-clean", async () => {
  const { open } = await runningApp();
  const broken = await open({ "helper.yaml": `${GATED["helper.yaml"]}\t- a` });
  const pointer = await open({
    "more.yaml": "version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 9\n",
  });
  expect([broken.check.conclusion, pointer.check.conclusion]).toEqual(["failure", BLOCKED]);
});

test("hidden-by-spelling", async () => {
  const odd = (files) => ({
    "helper.yaml": Buffer.from(
      `\ufeff${files["helper.yaml"].replace("kagent.dev/v1alpha2", '"\\x6bagent.dev/v1alpha2"')}`,
      "utf16le",
    ),
  });
  const { open } = await runningApp("", { ...odd(GATED), ".gitattributes": "*.yaml export-ignore\n" });
  expect((await open(odd(UNGATED))).check.conclusion).toBe(BLOCKED);
  expect((await open({ "platform.yaml": null })).check.conclusion).toBe("failure");
});

test("api-truncation: with a commit list that is cut short, nobody is sure not to be an author", async () => {
  const { open, after } = await runningApp();
  const pull = await open();
  pull.committers.push(...Array(260).fill("author"), "reviewer");
  expect(await after(pull, pull.review("reviewer"))).toBe(BLOCKED);
});

test("small-steps", async () => {
  const { repository, open } = await runningApp();
  const gatedFirst = helper(["set_b", "set_c"], ["set_b", "set_c"]);
  expect((await open(gatedFirst)).check.conclusion).toBe(GREEN);
  repository.commit("main", gatedFirst);
  expect((await open(helper(["set_b", "set_c"], ["set_b"]))).check.conclusion).toBe(BLOCKED);
});

test("trusted-bot", async () => {
  const { open } = await runningApp();
  expect((await open(UNGATED, { author: "renovate[bot]" })).check.conclusion).toBe(BLOCKED);
});

test("base-drift", async () => {
  const { repository, open, after, done } = await runningApp();
  const pull = await open();
  await done(pull.review("reviewer"));
  const [runs, comment] = [pull.checkRuns.length, pull.appComments[0].body];
  await done(repository.push({ "a.md": "a" }));
  expect([pull.checkRuns.length, pull.appComments[0].body]).toEqual([runs, comment]);
  const moved = repository.git("show", "main:platform.yaml").replace("crm.team.svc", "other.team.svc");
  expect(await after(pull, repository.push({ "platform.yaml": moved }))).toBe(BLOCKED);
});

test("base-drift: a merge group passes only with what its pull requests were approved for", async () => {
  const { repository, open, done } = await runningApp("", { "desk.yaml": yaml(agent("desk")) });
  const ungate = await open();
  const link = await open({ "desk.yaml": yaml(agent("desk", { tools: [subAgent("helper")] })) });
  const harmless = await open({ "web.yaml": yaml(remote("web")) });
  const queued = async (...pulls) => {
    const head = await done(repository.queue(pulls));
    return repository.checkRuns.findLast((run) => run.head_sha === head);
  };
  expect(await queued(ungate, harmless)).toMatchObject({ name: "kagent-review", conclusion: "failure" });
  await done(ungate.review("reviewer"));
  expect((await queued(ungate, harmless)).conclusion).toBe(GREEN);
  expect([link.check.conclusion, (await queued(ungate, link)).conclusion]).toEqual([GREEN, "failure"]);
});

test("planted-marker: a record from another pull request is worth nothing", async () => {
  const { open, after, done } = await runningApp();
  const [wide, pull] = [await open(WITH_SHELL), await open()];
  await done(pull.review("reviewer"));
  pull.appComments[0].body = wide.appComments[0].body;
  expect(await after(pull, pull.push(WITH_SHELL))).toBe(BLOCKED);
});

test("markdown-injection", async () => {
  const { open, done } = await runningApp();
  const pull = await open(helper(["set_`@everyone [x](http://127.0.0.1) <!-- kagent-review -->"]));
  await done(pull.comment("author", "/kagent-review explain helper"));
  for (const { body } of pull.appComments)
    expect(body.replace(/^<!--.*?-->|<!-- kagent-review record .*|`[^`]*`/g, "")).not.toMatch(
      /@everyone|\[x\]|<!--/,
    );
  expect(pull.appComments).toHaveLength(2);
});
