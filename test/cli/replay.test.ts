import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { kagentReview } from "../support/command.js";
import { agent, PLATFORM, tools, yaml } from "../support/manifests.js";
import { aFolder, aRepository } from "../tree/folders.js";

const run = (root, ...args) => kagentReview(["replay", "--repo", root, ...args]);
const json = async (root, ...args) => JSON.parse((await run(root, "--format", "json", ...args)).stdout);
const verdicts = (report) => report.commits.map(({ verdict }) => verdict);
const desk = (requireApproval) => ({
  "desk.yaml": yaml([
    ...PLATFORM,
    agent("desk", { tools: [tools("crm", ["delete_user"], { requireApproval })] }),
  ]),
});

function aHistory() {
  const repository = aRepository({ "README.md": "Agents" });
  repository.commit(desk(["delete_user"]));
  repository.commit({ "README.md": "Our agents" });
  repository.commit(desk([]));
  repository.commit(desk(["delete_users"]));
  return repository;
}

test("prints a line for each commit, oldest first, then the counts, and exits 0", async () => {
  const { root, git } = aHistory();
  const { status, stdout } = await run(root, "--last", "3");
  const lines = stdout.split("\n");
  expect(status).toBe(0);
  expect(lines[0]).toMatch(/^\w{10} {2}\d{4}-\d\d-\d\d {2}author +pass +none$/);
  expect(lines[1]).toMatch(
    new RegExp(`^${git("rev-parse", "HEAD^").slice(0, 10)} .* needs-approval .*delete_user`),
  );
  expect(lines[2]).toMatch(/ fail .*delete_users/);
  expect(stdout).toContain("Verdicts: 1 pass, 1 needs-approval, 1 fail.");
  expect(stdout).toContain("would have blocked 2 of 3 commits (67%)");
});

test("a merged branch is one line, and the root commit is reviewed against nothing", async () => {
  const { root, git, commit } = aRepository(desk(["delete_user"]));
  git("switch", "-c", "topic");
  commit(desk([]));
  commit({ "README.md": "Agents" });
  git("switch", "main");
  git("merge", "--no-ff", "-m", "Merge", "topic");
  const { commits } = await json(root);
  expect(commits).toHaveLength(2);
  expect(commits[0].risk).not.toBe("none");
  expect(commits[1]).toMatchObject({ commit: git("rev-parse", "HEAD"), verdict: "needs-approval" });
});

test("the edge of a bare, shallow clone is skipped, and not taken for a first commit", async () => {
  const { root, git } = aHistory();
  const clone = aFolder().root;
  git("clone", "--bare", "--depth=3", pathToFileURL(root).href, clone);
  const report = await json(clone);
  expect(verdicts(report)).toEqual(["skipped", "needs-approval", "fail"]);
  expect(report.totals).toMatchObject({ commits: 2, blocked: 2 });
});

test("a commit past a limit is a line that counts as blocked, and the replay goes on", async () => {
  const { root, commit } = aRepository({ "README.md": "Agents" });
  commit({ "big.yaml": `${yaml(agent("big"))}#${"x".repeat(LIMITS["file size"].most)}` });
  commit({ "big.yaml": "" });
  commit({ "README.md": "Our agents" });
  const { commits, totals } = await json(root);
  expect(commits[1].summary).toContain("limit");
  expect(totals.blocked).toBeGreaterThan(0);
  expect(commits[3].verdict).toBe("pass");
});

test("an author's name cannot act on a terminal or in Markdown", async () => {
  const { root, git } = aRepository({ "README.md": "Agents" });
  git("commit", "--allow-empty", "-m", "Edit", "--author", "a\u001b[2J|`@team` b <author@example.com>");
  expect((await run(root)).stdout).toContain("a⟨U+001B⟩[2J");
  expect((await run(root, "--format", "markdown")).stdout.split("\n")[3]).toContain(
    "| `a⟨U+001B⟩[2J\\|ˋ@teamˋ b` | pass |",
  );
});

test("a wrong count, and a repository with no commits, are refused with the cause", async () => {
  const { root, git } = aRepository({});
  expect(await run(root, "--last", "0")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("whole number"),
  });
  git("update-ref", "-d", "refs/heads/main");
  expect(await run(root)).toMatchObject({ status: 2, stderr: expect.stringContaining("has no commits") });
});
