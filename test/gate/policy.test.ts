import { expect, test } from "vitest";
import { examine } from "../../src/app/doctor/examine.js";
import { signerOf } from "../../src/gate/approvals/context.js";
import { hiddenRecord, readRecord } from "../../src/gate/approvals/record.js";
import { readConfig } from "../../src/app/config.js";
import { kagentReview } from "../support/command.js";
import { runningApp, UNGATED } from "../support/github/app.js";
import { everythingShown, POLICY, underPolicy } from "../support/github/organisation.js";
import { SETTINGS } from "../support/manifests.js";
import { setVariables } from "../support/programs.js";

const [GREEN, BLOCKED, RED] = ["success", "action_required", "failure"];
const LAX = "approvals: { high: { count: 0 } }\n";
const FORBIDDING = { "policy.yml": "rules: { approval-removed: error }\n" };
const DOCS = { "a.md": "a" };
const conclusions = ({ checkRuns }) => checkRuns.map(({ conclusion }) => conclusion);
const reviewsRead = ({ calls }) => calls.filter(({ route }) => route.endsWith("/pulls/{pull_number}")).length;

test("policy-drift: a push to the policy withdraws a green check and turns it red, and one beside it does nothing", async () => {
  const { github, policy, open, done } = await underPolicy(LAX);
  const pull = await open();
  github.calls.length = 0;
  await done(policy.push({ "README.md": "Ask us.\n" }));
  expect([conclusions(pull), reviewsRead(github)]).toEqual([[GREEN], 0]);

  let meanwhile;
  github.fail((route) => {
    if (route.endsWith("/pulls/{pull_number}")) meanwhile ??= conclusions(pull);
    return false;
  });
  await done(policy.push(FORBIDDING));
  expect([meanwhile, conclusions(pull)]).toEqual([
    [GREEN, null],
    [GREEN, RED, RED],
  ]);
  expect(pull.check.output.summary).toContain("forbidden");
});

test("policy-drift: the sweep makes up for a lost push, though the pull request has a receipt", async () => {
  const { github, server, policy, open, done } = await underPolicy(LAX);
  const pull = await open();
  for (let pass = 0; pass < 2; pass++) await done(server.sweep());
  expect([conclusions(pull), pull.check.details_url]).toEqual([
    [GREEN],
    expect.stringContaining("#verified"),
  ]);
  github.calls.length = 0;
  await done(server.sweep());
  expect(reviewsRead(github)).toBe(0);
  policy.commit("main", FORBIDDING);
  await done(server.sweep());
  expect(pull.check.conclusion).toBe(RED);
});

test("policy-drift: one that moves during a review, with no event, leaves no green", async () => {
  const { github, repository, policy, open, done } = await underPolicy(LAX);
  const moveAtComments = (files) =>
    github.fail((route) => {
      if (files && /GET.*issues.*comments/.test(route)) files = void policy.commit("main", files);
      return false;
    });
  moveAtComments({ "policy.yml": "" });
  const pull = await open();
  expect(conclusions(pull)).toEqual(["cancelled", BLOCKED]);

  await done(pull.review("reviewer"));
  moveAtComments(FORBIDDING);
  await done(repository.queue([pull]));
  expect(repository.checkRuns.at(-1)).toMatchObject({
    conclusion: RED,
    output: { summary: expect.stringContaining("forbidden") },
  });
});

test("unreadable-policy: every check fails with the cause, even that of an unrelated change", async () => {
  const { github, create, open, done } = await underPolicy(null, "enforce: false\n");
  const pull = await open(DOCS);
  const cause = async () => {
    await done(pull.rerunCheck());
    return `${pull.check.conclusion} ${pull.check.output.summary}`;
  };
  expect(await cause()).toMatch(/^failure [^]*does not exist/);
  const policy = create("policy", null, "public");
  expect(await cause()).toMatch(/^failure [^]*is empty/);
  policy.commit("main", { "policy.yml": "aprovals: {}\n" });
  policy.installationId = null;
  expect(await cause()).toMatch(/^failure [^]*not installed on it/);
  policy.installationId = 1;
  expect(await cause()).toMatch(/^failure [^]*aprovals/);
  expect(pull.check.output.summary).toContain(`/acme/policy/blob/${policy.tip("main")}/policy.yml#L1`);
  expect(pull.check.annotations).toEqual([]);

  // The fix can be merged.
  policy.roles.set("author", "write");
  const fix = await done(policy.openPull({ "policy.yml": "{}\n" }));
  expect(fix.check.conclusion).toBe(BLOCKED);
  await done(policy.push({ "policy.yml": "{}\n" }));
  expect(pull.check.conclusion).toBe(GREEN);

  policy.commit("main", DOCS);
  // Each fetch is tried four times, and the review asks again before it publishes.
  let faults = 8;
  github.fail(
    (route) => route === "git" && github.gitCalls.at(-1).fullName === policy.fullName && faults-- > 0,
    {
      times: Infinity,
    },
  );
  await done(pull.rerunCheck());
  expect(pull.checkRuns.slice(-2)).toMatchObject([
    { conclusion: RED, output: { summary: expect.stringContaining("could not be fetched") } },
    { conclusion: GREEN },
  ]);
});

test("dropped-policy, looser-settings: the repository's settings do not lift it, for a pull request, a push or `explain`", async () => {
  const { repository, policy, open, done } = await underPolicy("{}\n", `${LAX}enforce: false\n`);
  policy.commit("main", { "policy.yml": "tools: { RemoteMCPServer/team/crm: { get_a: destructive } }\n" });
  const pull = await open();
  expect(pull.check.conclusion).toBe(BLOCKED);
  await done(pull.comment("author", "/kagent-review explain helper"));
  expect(pull.appComments.at(-1).body).toMatch(/get_a.*destructive/);
  policy.commit("main", FORBIDDING);
  await done(repository.push(UNGATED));
  expect(repository.checkRuns.find(({ name }) => name.endsWith("(push)")).output.summary).toContain(
    "forbidden",
  );
});

test("unasked-owner: owners are asked, and counted beside the other approvers", async () => {
  const { github, open, after } = await underPolicy(
    'approvals: { high: { from: ["@reviewer"] } }\nowners: { "RemoteMCPServer/team/crm": ["@acme/finance"] }\n',
  );
  github.memberships.set("acme/finance/second", "active");
  const pull = await open();
  expect(JSON.stringify(pull.requested)).toMatch(/reviewer.*finance/);
  expect(await after(pull, pull.review("reviewer"))).toBe(BLOCKED);
  expect(pull.check.output.summary).toMatch(/Still needed: 1 from `@acme\/finance` as owner of/);
  expect(await after(pull, pull.review("second"))).toBe(GREEN);
});

test("stricter-policy: an approval lapses when the policy asks more of it, and not for another key", async () => {
  const { policy, open, after } = await underPolicy("{}\n");
  const pull = await open();
  const policyOf = (text) => after(pull, policy.push({ "policy.yml": text }));
  expect(await after(pull, pull.review("reviewer"))).toBe(GREEN);
  expect(await policyOf("trustedHosts: [example.com]\napprovals: { critical: { count: 2 } }\n")).toBe(GREEN);
  expect(await policyOf('owners: { "RemoteMCPServer/team/crm": ["@reviewer"] }\n')).toBe(BLOCKED);
  expect(pull.check.output.summary).toContain("has lapsed");
  expect(await after(pull, pull.review("reviewer"))).toBe(GREEN);
  expect(await policyOf("{}\n")).toBe(GREEN);
});

test("an approval that the first release recorded for a whole settings file covers each key's change", async () => {
  const { github, repository, server, open, after } = await runningApp("riskLabel: false\n");
  const pull = await open({ [SETTINGS]: "trustedHosts: [example.com]\nignore: [old/]\n" });
  const gate = { signingKey: readConfig(github.env).privateKey, repositoryId: repository.id };
  const [signer, [comment]] = [signerOf(gate, pull), pull.appComments];
  const [shown] = readRecord(comment.body, signer).showings;
  expect(shown.fingerprints).toHaveLength(3);
  github.webhookUrl = undefined;
  await pull.review("reviewer");
  github.webhookUrl = server.webhookUrl;
  const recorded = (fingerprint) => {
    const showings = [{ ...shown, digest: "earlier", fingerprints: [fingerprint] }];
    const record = { version: 1, showings, reviews: { [pull.reviews.at(-1).id]: ["earlier"] } };
    comment.body = `<!-- kagent-review -->${hiddenRecord(record, signer)}`;
    return after(pull, pull.rerunCheck());
  };
  expect(await recorded("0".repeat(20))).toBe(BLOCKED);
  // What the release gave for this edit.
  expect(await recorded("d3ba6640ca864698b466")).toBe(GREEN);
});

test("private-names: a public repository shows nothing of a private policy", async () => {
  const { repository, policy, open, done } = await underPolicy("hushHush: true\n");
  repository.visibility = "public";
  const pull = await open();
  await done(pull.comment("author", "/kagent-review explain helper"));
  expect([pull.check.conclusion, pull.appComments.length]).toEqual([RED, 2]);
  expect(everythingShown(pull)).not.toMatch(new RegExp(`acme.policy|hushHush|${policy.tip("main")}`, "i"));
});

test("an owner with no policy is not asked about one", async () => {
  const { github, repository, server, open, done } = await runningApp(
    "",
    {},
    { POLICY_REPOSITORY: "other/rules" },
  );
  await open();
  await done(repository.push(DOCS));
  await done(server.sweep());
  const called = github.calls.map(({ route }) => route);
  expect(called.filter((route) => /graphql|installation\/repositories/.test(route))).toEqual([
    "GET /installation/repositories",
  ]);
});

test("`pr` judges under the policy, and fails when its token cannot read it", async () => {
  const { github, repository, policy } = await underPolicy(`${LAX}together: [["acme/*"]]\n`);
  github.webhookUrl = undefined;
  await repository.openPull(UNGATED);
  setVariables({
    ...POLICY,
    GITHUB_TOKEN: github.tokenOf("admin"),
    GITHUB_API_URL: github.apiUrl,
    GITHUB_STEP_SUMMARY: "",
  });
  const run = () => kagentReview(["pr", `${repository.fullName}#1`]);
  expect(await run()).toMatchObject({ status: 0 });
  [policy.installationId, repository.visibility] = [null, "public"];
  const refused = await run();
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("GITHUB_TOKEN") });
  expect(refused.stdout + refused.stderr).not.toMatch(/acme.policy/i);
});

test("`doctor` says what is wrong with the policy and its links", async () => {
  const { github, create } = await underPolicy(null);
  const said = async () =>
    (await examine({ ...github.env, POLICY_REPOSITORY: "acme/policy" }))
      .filter(({ topic }) => /^(policy|linked)/.test(topic))
      .map(({ status, found, fix = "" }) => `${status} ${found} | ${fix}`);
  const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
  expect(await said()).toEqual(lines(/^fail .*install the App on that/));
  const policy = create("policy", { "policy.yml": "\naprovals: {}\n" });
  expect(await said()).toEqual(lines(/^fail acme\/policy:policy.yml:2: .*aprovals.*Correct it/));
  policy.commit("main", { "policy.yml": 'together: [[acme/platform, acme/open, "acme/team-*"]]\n' });
  const open = Object.assign(create("open", {}, "public"), { installationId: null });
  expect(await said()).toEqual(
    lines(
      /^ok valid/,
      /^fail acme\/platform cannot be read/,
      /^fail .*not installed on acme\/open/,
      /^warn acme\/team-\*/,
    ),
  );
  open.installationId = 1;
  for (const name of ["platform", "team-a"]) create(name, {});
  expect(await said()).toEqual(lines(/^ok valid/, /^ok 3 links can be read/));
});
