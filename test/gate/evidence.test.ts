import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { readCredentials } from "../../src/app/config.js";
import { hiddenRecord, readRecord } from "../../src/gate/approvals/record.js";
import { GATED, helper, runningApp, UNGATED } from "../support/github/app.js";
import { everythingShown, linkedRepositories, server } from "../support/github/organisation.js";
import { SETTINGS } from "../support/manifests.js";

const PUSH = "kagent-review (push)";
const pushChecks = (repository) =>
  repository.checkRuns
    .filter(({ name }) => name === PUSH)
    .map((run) => `${run.conclusion} ${run.output.title}`);
const reportOf = (pull) => pull.appComments[0].body;
const APPROVED = "success High risk: approved";
const FLAGGED = "failure High risk: went around the check";
const other = (name) => ({ [`${name}.yaml`]: UNGATED["helper.yaml"].replaceAll("helper", name) });

test.each(["merge", "squash", "rebase"])(
  "an approved pull request's comment is final after a %s",
  async (method) => {
    const { repository, open, done } = await runningApp();
    const pull = await open();
    await pull.push({ "notes.md": "More\n" });
    await done(repository.push({ "README.md": "Moved\n" }));
    await done(pull.review("reviewer"));
    await done(pull.merge(method));
    const final = reportOf(pull);
    expect(final).toContain("Merged. High risk: approved");
    for (const part of [repository.tip("main"), "set_b", "Approved by `reviewer`."])
      expect(final).toContain(part);
    expect(pushChecks(repository).slice(1)).toEqual([APPROVED]);

    await done(pull.review("second"));
    await done(pull.dismiss(pull.reviews.find(({ state }) => state === "APPROVED")));
    await done(pull.rerunCheck());
    await done(pull.emit("closed"));
    expect(pull.appComments.map(({ body }) => body)).toEqual([final]);
  },
);

test("late-approval: what happens between the merge and its job changes nothing", async () => {
  const { repository, open, done } = await runningApp();
  const [unapproved, approved] = [await open(), await open(other("second"))];
  await done(approved.review("reviewer"));
  const before = unapproved.land();
  approved.land();
  approved.reviews.at(-1).state = "DISMISSED";
  await unapproved.review("reviewer");
  await unapproved.comment("admin", `/kagent-review override ${unapproved.head} too late`);
  // One push has both, and neither `closed` event arrives.
  await done(repository.announce(before, { type: "pr_merge" }));
  expect(pushChecks(repository).sort()).toEqual([FLAGGED, APPROVED]);
  expect(reportOf(unapproved)).toContain("merged while the check was not passing");
  expect(reportOf(unapproved)).not.toMatch(/reviewer|too late/);
  expect(reportOf(approved)).toContain("Approved by `reviewer`.");
});

test("a merge queue's pull requests are not flagged, although GitHub lists them late", async () => {
  const { repository, open, done } = await runningApp();
  const pulls = [await open(), await open(other("second"))];
  for (const pull of pulls) await done(pull.review("reviewer"));
  await done(repository.queue(pulls));
  const [before] = pulls.map((pull) => pull.land("queue"));
  repository.unlistedLooks = 2;
  await done(repository.announce(before, { type: "merge_queue_merge" }));
  expect(pushChecks(repository)).toEqual([APPROVED, APPROVED]);
  for (const pull of pulls) expect(reportOf(pull)).toContain(pull.queuedAs);
});

test("an approved pull request that is merged by a fast-forward push is not flagged", async () => {
  const { github, repository, open, done } = await runningApp();
  const pull = await open();
  await done(pull.review("reviewer"));
  repository.setRef("refs/heads/main", pull.head);
  // GitHub closes it only once the App has looked three times.
  let looks = 0;
  github.fail((route) => {
    if (route.includes("graphql") && ++looks === 3)
      Object.assign(pull, {
        state: "closed",
        merged: { commits: [pull.head], by: "admin", at: github.tick() },
      });
    return false;
  });
  await done(repository.announce(pull.baseSha));
  expect(pushChecks(repository)).toEqual([APPROVED]);
});

test("what the branch already had is not part of a fast-forward that merged it in", async () => {
  const { repository, open, done } = await runningApp();
  const pull = await open();
  await done(pull.review("reviewer"));
  await done(repository.push(other("second")));
  const before = repository.tip("main");
  const commits = [pull.head, repository.commitMerge(pull.head, before, [pull.head, before])];
  pull.land();
  pull.merged.commits = commits;
  pull.committers.push("author");
  repository.setRef("refs/heads/main", commits[1]);
  await done(repository.announce(before));
  expect(reportOf(pull)).toContain("Merged. High risk: approved");
  expect(reportOf(pull)).not.toContain("second");
});

test("a green check that the base has overtaken is recorded as stale, and is not flagged", async () => {
  const { repository, open, done } = await runningApp("approvals: { high: { count: 0 } }\n");
  const pull = await open();
  repository.commit("main", { [SETTINGS]: "" });
  await done(pull.merge());
  expect(pushChecks(repository)).toEqual(["success High risk: passed an earlier review"]);
  expect(reportOf(pull)).toContain("the approvals do not cover what the merge did");
});

test("around-the-gate: a missing or unfinished check is flagged, and a harmless change gets no comment", async () => {
  const { github, repository, open, done } = await runningApp();
  const unfinished = await open();
  Object.assign(unfinished.check, { conclusion: null, completed_at: undefined });
  const { webhookUrl } = github;
  github.webhookUrl = undefined;
  const [missing, harmless] = [await open(other("second")), await open({ "a.md": "a" })];
  github.webhookUrl = webhookUrl;
  for (const pull of [unfinished, missing, harmless]) pull.land();
  await done(repository.announce(unfinished.baseSha));
  expect(pushChecks(repository)).toEqual(["success No change to what agents can do", FLAGGED, FLAGGED]);
  expect(reportOf(unfinished)).toContain("before the check had finished");
  expect(reportOf(missing)).toContain("merged with no check");
  expect(harmless.comments).toEqual([]);
});

test("around-the-gate: direct commits beside a merge, and a force-push back to that merge", async () => {
  const { repository, open, done } = await runningApp();
  const [pull, bystander] = [await open(), await open({ "a.md": "a" })];
  await done(pull.review("reviewer"));
  const before = repository.tip("main");
  repository.commit("main", other("second"));
  const direct = repository.commit("main", { "b.md": "b" });
  pull.land();
  await done(repository.announce(before));
  expect(pushChecks(repository)).toEqual([APPROVED, FLAGGED]);
  expect(repository.checkRuns.find(({ conclusion }) => conclusion === "failure").head_sha).toBe(direct);
  expect(bystander.check.conclusion).toBe("success");

  const merged = repository.tip("main");
  await done(repository.push(GATED));
  const narrowed = repository.tip("main");
  repository.setRef("refs/heads/main", merged);
  await done(repository.announce(narrowed, { type: "force_push" }));
  const run = repository.checkRuns.findLast(({ name }) => name === PUSH);
  expect([run.conclusion, run.output.summary]).toEqual(["failure", expect.stringContaining("force-pushed")]);
});

test("altered-merge: a green check does not cover what a hand-made merge adds", async () => {
  const { repository, open, done } = await runningApp();
  const pull = await open({ "a.md": "a" });
  const before = pull.land();
  pull.merged.commits.push(repository.commit("main", UNGATED));
  pull.committers.push("author");
  await done(repository.announce(before));
  expect(pushChecks(repository)).toEqual([FLAGGED]);
  expect(reportOf(pull)).toContain("not the plain merge");
});

test("an approval for another branch does not count when its commits are pushed to the default one", async () => {
  const { repository, open, done } = await runningApp();
  const before = repository.tip("main");
  repository.setRef("refs/heads/develop", before);
  const pull = await open(UNGATED, { base: "develop" });
  await done(pull.review("reviewer"));
  await done(pull.merge());
  expect(reportOf(pull)).toContain("Merged into `develop`");
  repository.setRef("refs/heads/main", repository.tip("develop"));
  await done(repository.announce(before));
  expect(pushChecks(repository)).toEqual([FLAGGED]);
});

test("with `enforce: false` nothing turns red", async () => {
  const { repository, open, done } = await runningApp("enforce: false\n");
  await done((await open()).merge());
  await done(repository.push(other("second")));
  expect(pushChecks(repository)).toEqual(Array(2).fill("success High risk: not enforced"));
});

test("a look-up that fails is tried again before the decision is final, and an edit of it is undone", async () => {
  const { github, repository, open, done } = await runningApp();
  const pull = await open(helper(["set_b", "set_c"]));
  const { webhookUrl } = github;
  github.webhookUrl = undefined;
  await pull.review("reviewer");
  github.webhookUrl = webhookUrl;
  github.fail("/permission", { times: 2 });
  await done(pull.merge());
  expect(pushChecks(repository)).toEqual([APPROVED]);
  const signer = { key: readCredentials(github.env).privateKey, binding: `${repository.id}#1` };
  const { decision } = readRecord(reportOf(pull), signer);
  await done(pull.editComment(pull.appComments[0], "Nothing to see", "admin"));
  await done(pull.deleteComment(pull.appComments[0], "admin"));
  for (const part of ["Approved by `reviewer`.", "set_c"]) expect(reportOf(pull)).toContain(part);
  expect(readRecord(reportOf(pull), signer).decision).toEqual({ ...decision, outcome: "approved" });
});

test("private-names: a public pull request's decision names nothing in a private repository", async () => {
  const { platform, done } = await linkedRepositories();
  platform.visibility = "public";
  const pull = await done(platform.openPull(server("ledger", { url: "https://elsewhere.example/mcp" })));
  await done(pull.merge());
  expect(everythingShown(pull)).toMatch(/widenings.*elsewhere/);
  expect(everythingShown(pull) + JSON.stringify(platform.checkRuns)).not.toMatch(/payroll/);
});

test("a decision whose widenings do not fit says so, and keeps the rest", () => {
  const signer = { key: "key", binding: "1#1" };
  const place = { commit: "c", before: "b", head: "h", target: "main", toDefaultBranch: true, at: 1 };
  const decision = { ...place, author: "a", mergedBy: "m", outcome: "approved", approvers: ["reviewer"] };
  const widenings = [{ summary: randomBytes(30_000).toString("hex") }];
  const record = { version: 1, showings: [], reviews: {}, decision: { ...decision, widenings } };
  expect(readRecord(hiddenRecord(record, signer).trim(), signer).decision).toEqual({
    ...decision,
    widenings: null,
  });
});

test("a record that release 57ba0db signed still opens", () => {
  const text =
    "<!-- kagent-review record HcsxCgMhEEDRu_zaJlVgrhIsBGd1irjLKLuFePdg2sf_k1u929mQV6DX87FWOvKZVE0ZoRIYyYsOhG-yRiCNf56taN-cCRzWivrl1sb-OYgrBlxv06cjk_fmTFzrBw.Y3M0iyLc9OixRyMeb-JPAw_kz2pfMHGfW8w08CwVgPc -->";
  expect(readRecord(text, { key: "key", binding: "1#1" })).toEqual({
    version: 1,
    showings: [{ head: "h", target: "main", at: 1, digest: "d", fingerprints: ["f"] }],
    reviews: { 7: ["d"] },
  });
});
