import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { kagentReview } from "../support/command.js";
import { GATED, helper, runningApp, UNGATED } from "../support/github/app.js";
import { standIn } from "../support/github/fixtures.js";
import { PLATFORM, remote, yaml } from "../support/manifests.js";

const named = (name) => ({ [`${name}.yaml`]: UNGATED["helper.yaml"].replaceAll("helper", name) });
const WAIVER = `waivers:
  - { rule: ungated-write-tool, subject: Agent/team/helper, item: set_c, reason: "=bulk import", until: 2999-01-01 }
`;

/** Always against the stand-in: as the App, or with a token. */
function run(github, as, args, env = {}) {
  const credentials =
    as === "app" ? github.env : { APP_ID: "", GHE_HOST: "", GITHUB_TOKEN: github.tokenOf("auditor") };
  const all = {
    POLICY_REPOSITORY: "",
    GITHUB_STEP_SUMMARY: "",
    GITHUB_API_URL: github.apiUrl,
    ...credentials,
    ...env,
  };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return kagentReview(args);
}

async function audit(repository, as, args = [], env = {}) {
  const all = ["audit", repository.fullName, "--since=2026-01-01", "--format=json", ...args];
  const { stdout, ...rest } = await run(repository.github, as, all, env);
  return { ...rest, ...JSON.parse(stdout) };
}

const brief = (rows, item = "set_b") =>
  rows
    .filter((row) => row.item === item)
    .map((row) =>
      [row.agent, row.pullRequest, row.outcome, row.bypass, row.approvers.join(), row.record]
        .filter(Boolean)
        .join(" "),
    );

test("approved, overridden, waived, bypassed and directly pushed changes are each reported as what they are", async () => {
  const { github, repository, open, done } = await runningApp(WAIVER);
  const approved = await open(named("one"));
  const asked = () =>
    run(github, "token", ["pr", `${repository.fullName}#1`, "--format=json"]).then(
      ({ stdout }) => JSON.parse(stdout).approval,
    );
  expect(await asked()).toMatchObject({ passes: false, approvers: [], missing: [{ count: 1, from: [] }] });
  await done(approved.review("reviewer"));
  expect(await asked()).toMatchObject({ passes: true, approvers: ["reviewer"], missing: [] });
  await done(approved.merge("merge"));
  await done(approved.review("second"));
  const overridden = await open(named("two"));
  await done(overridden.comment("reader", `/kagent-review override ${overridden.head} not mine to give`));
  await done(overridden.comment("admin", `/kagent-review override ${overridden.head} =outage | @everyone`));
  await done(overridden.merge());
  const waived = await open(helper(["set_b", "set_c"], ["set_b"]));
  await done(waived.merge("rebase"));
  expect(waived.appComments[0].body).toContain("Waived: `ungated-write-tool`");
  await done((await open(named("three"))).merge());
  github.skipDays(1);
  await done(repository.push(named("four")));
  const flags = repository.checkRuns.filter(({ name }) => name.endsWith("(push)"));
  expect(flags.map(({ conclusion }) => conclusion === "failure")).toEqual([false, false, false, true, true]);

  const verified = await audit(repository, "app");
  expect(verified).toMatchObject({ status: 0, stderr: "", complete: true });
  expect(brief(verified.rows)).toEqual([
    "Agent/team/one 1 approved reviewer verified",
    "Agent/team/two 2 overridden verified",
    "Agent/team/three 4 bypassed red-check verified",
    "Agent/team/four bypassed direct-push absent",
  ]);
  const override = { login: "admin", reason: "=outage | @everyone" };
  const rowOf = ({ rows }, number) => rows.find(({ pullRequest }) => pullRequest === number);
  expect(rowOf(verified, 2)).toMatchObject({
    override,
    author: "author",
    landedBy: "admin",
    commit: overridden.merged.commits[0],
    time: repository.moves.find(({ after }) => after === overridden.merged.commits[0]).timestamp,
    changesFrom: "record",
  });
  expect(rowOf(verified, 3)).toMatchObject({
    item: "set_c",
    waiver: { reason: "=bulk import" },
    outcome: "no-approval-needed",
  });

  const reconstructed = await audit(repository, "token");
  expect(brief(reconstructed.rows)).toEqual([
    "Agent/team/one 1 check-passed reviewer unverifiable",
    "Agent/team/two 2 overridden unverifiable",
    "Agent/team/three 4 bypassed red-check unverifiable",
    "Agent/team/four bypassed direct-push absent",
  ]);
  expect([rowOf(reconstructed, 1).approversFrom, rowOf(reconstructed, 2).override]).toEqual([
    "github-reviews",
    override,
  ]);
  const gains = ({ rows }) =>
    rows.map(({ commit, agent, gained, risk, waiver }) => [commit, agent, gained, risk, waiver]);
  expect(gains(reconstructed)).toEqual(gains(verified));

  const printed = async (...args) =>
    (await run(github, "app", ["audit", repository.fullName, "--since=2026-01-01", ...args])).stdout;
  const cells = parse(await printed("--format=csv", "--until=2026-01-01"), { bom: true, columns: true });
  expect(cells.length).toBe(verified.rows.filter(({ pullRequest }) => pullRequest).length);
  expect(cells.find((row) => row.override_by).override_reason).toBe("'=outage | @everyone");
  expect(await printed("--format=markdown")).toContain("`=outage \\| @everyone`");
  expect(await printed("--since=2026-01-02")).toMatch(
    /^2026-01-02T.*no pull request.*\n {2}bypassed \(direct-push\)/,
  );

  // One record is edited, one is copied from another pull request, and one is moved into a person's comment.
  const [one, two, three] = [approved, overridden, waived].map((pull) => pull.appComments[0]);
  two.body = one.body;
  one.body = one.body.replace(/(record \S{9})/, "$1A");
  three.user = github.user("admin");
  const tampered = await audit(repository, "app");
  expect([1, 2, 3, 4].map((number) => rowOf(tampered, number).record)).toEqual([
    ...Array(3).fill("unverifiable"),
    "verified",
  ]);
  expect(gains(tampered)).toEqual(gains(verified));
});

test("a record verifies only the move that it was made for, and a row has the time of its push", async () => {
  const { github, repository, open, done } = await runningApp();
  const pull = await open(named("one"));
  await done(pull.review("reviewer"));
  const side = repository.commit("main", named("smuggled"));
  pull.land("merge");
  const merged = repository.tip("main");
  await done(repository.announce(side));
  // The merge is taken off the branch. It comes back the next day, and then brings its first parent along.
  github.webhookUrl = undefined;
  repository.setRef("refs/heads/main", pull.head);
  await repository.announce(merged, { type: "force_push" });
  github.skipDays(1);
  repository.setRef("refs/heads/main", merged);
  await repository.announce(pull.head);
  const { rows } = await audit(repository, "app", ["--since=2026-01-02"]);
  expect(brief(rows)).toEqual(["Agent/team/smuggled 1 check-passed reviewer unverifiable"]);
});

test("an approved merge into a branch that later became the default is no bypass", async () => {
  const { repository, open, done } = await runningApp();
  repository.setRef("refs/heads/develop", repository.tip("main"));
  const pull = await open(UNGATED, { base: "develop" });
  await done(pull.review("reviewer"));
  await done(pull.merge());
  repository.defaultBranch = "develop";
  expect(brief((await audit(repository, "app")).rows)).toEqual([
    "Agent/team/helper 1 approved reviewer verified",
  ]);
});

async function withoutApp() {
  return standIn({ ...GATED, "platform.yaml": yaml(PLATFORM) });
}

test("a shared server is listed for its agents, and a force-push hides nothing", async () => {
  const { repository } = await withoutApp();
  const first = repository.tip("main");
  await repository.push(UNGATED);
  const removed = repository.tip("main");
  repository.setRef("refs/heads/main", first);
  const crm = remote("crm", { url: "https://elsewhere.example/mcp" });
  repository.commit("main", {
    "platform.yaml": yaml(PLATFORM.map((each) => (each.metadata.name === "crm" ? crm : each))),
  });
  await repository.announce(removed, { type: "force_push" });
  const { rows } = await audit(repository, "token");
  expect(rows[0]).toMatchObject({ commit: removed, item: "set_b", bypass: "direct-push" });
  expect(rows[1]).toMatchObject({
    agent: "Agent/team/helper",
    subject: "RemoteMCPServer/team/crm",
    bypass: "force-push",
  });
});

test("where GitHub has forgotten the pushes, a rebased pull request is still one change, with all its pages", async () => {
  const { github, repository } = await withoutApp();
  const pull = await repository.openPull(UNGATED);
  await pull.push({ "a.md": "a" });
  for (let at = 0; at < 100; at += 1) await pull.review("reader", "COMMENTED");
  await pull.review("reviewer");
  await pull.merge("rebase");
  repository.forgetsActivity = true;
  github.fail("graphql", { status: 403, headers: { "retry-after": "3600" } });
  github.fail("/activity");
  const { rows, status } = await audit(repository, "token");
  expect([status, brief(rows)]).toEqual([0, ["Agent/team/helper 1 unknown reviewer absent"]]);
});

test("what cannot be read is in the output and in the exit status", async () => {
  const { github, repository } = await withoutApp();
  await repository.push(UNGATED);
  const env = { POLICY_REPOSITORY: "acme/policy" };
  const args = ["audit", "acme/missing", repository.fullName, "--since=2026-01-01", "--format=csv"];
  const { status, stdout } = await run(github, "app", args, env);
  expect(status).toBe(1);
  expect(parse(stdout, { bom: true, columns: true })).toMatchObject([
    {
      repository: "acme/missing",
      outcome: "not-audited",
      problem: expect.stringContaining("does not exist"),
    },
    { commit: repository.tip("main"), outcome: "not-audited", problem: expect.stringContaining("policy") },
  ]);

  github.createRepository(
    { "policy.yml": "tools: { RemoteMCPServer/team/crm: { set_b: exec } }\n" },
    { fullName: "acme/policy" },
  );
  expect(await audit(repository, "app", [], env)).toMatchObject({ status: 0, rows: [{ risk: "critical" }] });
  github.repositories
    .get("acme/policy")
    .commit("main", { "policy.yml": `together: [[${repository.fullName}, acme/gone]]\n` });
  expect(await audit(repository, "app", [], env)).toMatchObject({
    status: 1,
    gaps: [{ reason: expect.stringContaining("acme/gone") }],
  });
  github.fail("graphql", { times: Infinity });
  expect(await audit(repository, "app")).toMatchObject({
    status: 1,
    complete: false,
    gaps: [{ reason: expect.stringContaining("502") }],
  });
});

test("wrong usage is refused before any call", async () => {
  const { github } = await standIn();
  for (const [args, message, env] of [
    [["acme/a", "--since=2026-02-30"], "YYYY-MM-DD"],
    [["acme/a", "--until=yesterday"], "YYYY-MM-DD"],
    [["acme/a", "--since=2026-02-02", "--until=2026-02-01"], "is after"],
    [["agents"], "OWNER/NAME"],
    [["acme/a"], "GITHUB_TOKEN", { GITHUB_TOKEN: "" }],
  ])
    expect(await run(github, "token", ["audit", ...args], env)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  expect(github.calls).toEqual([]);
});
