import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { nameOfRepository } from "../../src/tree/local-repository.js";
import { kagentReview } from "../support/command.js";

const EXAMPLE = join(import.meta.dirname, "../../examples/organisation");
const POLICY = join(EXAMPLE, "policy");
const scratch = mkdtempSync(join(tmpdir(), "organisation-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const team = join(scratch, "team");
mkdirSync(join(team, ".github"), { recursive: true });
writeFileSync(
  join(team, ".github/kagent-review.yml"),
  'enforce: false\nexternal: ["Secret/*"]\napprovals: { critical: { from: ["@acme/leads"] } }\n',
);
const git = (...args) => execFileSync("git", ["-C", team, ...args]);
git("init", "--quiet");
git("remote", "add", "origin", "git@github.com:acme/sandbox-1.git");

test("`settings` says where each value comes from, and takes the name from the remote", async () => {
  const { status, stdout } = await kagentReview(["settings", "--repo", team, "--policy", POLICY]);
  expect(status).toBe(0);
  expect(stdout.replace(/ +#/g, " #").split("\n")).toEqual(
    expect.arrayContaining([
      "enforce: true # default",
      "enforce: false # .github/kagent-review.yml, overruled by the policy",
      "external: [Secret/*] # .github/kagent-review.yml",
      "approvals.high: { count: 0, from: [] } # policy.yml, for acme/sandbox-*",
      'approvals.critical: { count: 2, from: ["@acme/security"] } # policy.yml',
      'approvals.critical: { count: 2, from: ["@acme/leads"] } # policy.yml + .github/kagent-review.yml',
      "allow: [external] # policy.yml",
    ]),
  );
});

test("`--name` beats the remote", async () => {
  const { stdout } = await kagentReview([
    "settings",
    "--repo",
    team,
    "--policy",
    POLICY,
    "--name",
    "acme/pay",
    "--format=json",
  ]);
  expect(JSON.parse(stdout).settings).toContainEqual({
    key: "approvals.high",
    value: { count: 1, from: [] },
    sources: [],
    overruled: false,
  });
});

test.each([
  ["https://github.com/acme/a.b.git", "acme/a.b"],
  ["https://user@git.example.com:8443/scm/acme/agents/", "acme/agents"],
  ["ssh://git@github.com/acme/agents", "acme/agents"],
  ["/srv/git/acme/agents.git", undefined],
  ["file:///srv/acme/agents", undefined],
])("the remote %s names %s", (url, name) => {
  const env = {
    ...process.env,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "remote.origin.url",
    GIT_CONFIG_VALUE_0: url,
  };
  expect(nameOfRepository({ directory: team, env })).toBe(name);
});

test("the policy's own folder is linted and tested as the policy", async () => {
  const copy = join(scratch, "policy");
  cpSync(POLICY, copy, { recursive: true });
  const listed = await kagentReview(["rules", "card-data-asks-first", "--policy", "."], { cwd: copy });
  expect(listed.stdout).toContain("card data");
  writeFileSync(join(copy, "policy.yml"), "enforce: true\nalow: []\n");
  const linted = await kagentReview(["lint", "--policy", "."], { cwd: copy });
  expect([linted.status, linted.stdout]).toEqual([1, expect.stringContaining("policy.yml:2")]);
  const shown = await kagentReview(["settings", "--repo", team, "--policy", copy]);
  expect([shown.status, shown.stderr]).toEqual([
    2,
    expect.stringMatching(/policy\.yml:2: .*did you mean `allow`/),
  ]);
});

test("lint of a sound policy does not say that nothing was checked", async () => {
  expect(await kagentReview(["lint", "--repo", POLICY, "--policy", POLICY])).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test("of two folders, either may be the policy", async () => {
  const edited = join(scratch, "edited");
  cpSync(POLICY, edited, { recursive: true });
  appendFileSync(join(edited, "policy.yml"), "enforce: false\n");
  for (const policy of [POLICY, edited]) {
    const { status, stdout } = await kagentReview(["diff", POLICY, edited, "--policy", policy]);
    expect([status, stdout]).toEqual([3, expect.stringContaining("loosens `enforce`")]);
  }
});

test.each([
  [["--policy", "nowhere"], "nowhere does not exist"],
  [["--name", "agents"], "Write OWNER/NAME."],
  [["--with", "acme/platform"], "Write OWNER/NAME=DIR."],
  [["--with", "a/b=.", "--with", "A/B=."], "named twice"],
])("%o is wrong usage", async (flags, cause) => {
  const { status, stderr } = await kagentReview(["lint", ...flags], { cwd: team });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
