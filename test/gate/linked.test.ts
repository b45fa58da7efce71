import { expect, test } from "vitest";
import { readConfig } from "../../src/app/config.js";
import { startServer } from "../../src/app/server.js";
import { hasFewerReaders } from "../../src/gate/organisation/surroundings.js";
import { engineInThisThread } from "../../src/gate/review-mirror.js";
import { Unthrottled } from "../support/github/app.js";
import {
  everythingShown,
  linkedRepositories,
  POLICY,
  server,
  teamFiles,
} from "../support/github/organisation.js";
import { holdDelayedJobs } from "../support/github/timeless.js";
import { agent, configMap, tools, yaml } from "../support/manifests.js";

const [GREEN, BLOCKED, RED] = ["success", "action_required", "failure"];
const NO_LEDGER = { "ledger.yaml": null };
const CLOSED_LEDGER = server("ledger", { allowedNamespaces: { from: "Same" } });
const conclusions = ({ checkRuns }) => checkRuns.map(({ conclusion }) => conclusion);
const called = ({ calls }, pattern) => calls.filter(({ route }) => pattern.test(route)).length;
/** A second agent of a team, with a tool that only reads. */
const secondAgent = (team, serverName) => ({
  "second.yaml": yaml(
    agent(`${team}/second`, { tools: [tools(serverName, ["get_a"], { namespace: "shared" })] }),
  ),
});

test("broken-neighbour: a platform's pull request shows the team that it breaks, with links at the commit read", async () => {
  const { github, create, platform, payroll, support, policy, done } = await linkedRepositories();
  create("team-old", teamFiles("old", "ledger")).archived = true;
  create("team-new", null);
  const pull = await done(platform.openPull(CLOSED_LEDGER));
  expect(pull.check.conclusion).toBe(RED);
  const { summary } = pull.check.output;
  expect(summary).toContain("payroll-bot");
  expect(summary).not.toMatch(/old-bot|team-new/);
  expect(summary).toContain(`${github.url}/acme/team-payroll/blob/${payroll.tip("main")}/payroll-bot.yaml#L`);
  const paths = [...pull.check.annotations, ...pull.reviewComments].map(({ path }) => path);
  expect(paths.filter((path) => path !== "ledger.yaml")).toEqual([]);

  const grants = github.gitCalls.map(({ fullName, token }) =>
    JSON.stringify([fullName, github.tokens.get(token)]),
  );
  const scoped = [platform, policy, payroll, support].map(({ fullName, id }) =>
    JSON.stringify([fullName, { installationId: 1, permissions: { contents: "read" }, repositoryIds: [id] }]),
  );
  expect(new Set(grants)).toEqual(new Set(scoped));

  github.calls.length = github.gitCalls.length = 0;
  await done(pull.push({ "a.md": "a" }));
  expect(new Set(github.gitCalls.map(({ fullName }) => fullName))).toEqual(new Set([platform.fullName]));
  expect([called(github, /graphql|installation\/repo/), called(github, /access_tokens/)]).toEqual([6, 0]);
});

test("link-drift: a push has only those reviewed again that read what changed, by a process that never saw them", async () => {
  const { github, platform, payroll, support, done } = await linkedRepositories();
  const pulls = [
    await done(payroll.openPull(secondAgent("payroll", "ledger"))),
    await done(support.openPull(secondAgent("support", "wiki"))),
  ];
  expect(pulls.map(conclusions)).toEqual([[GREEN], [GREEN]]);
  const env = { ...github.env, ...POLICY, LOG_LEVEL: "fatal", CACHE_DIR: `${github.directory}/other` };
  const other = await startServer(readConfig(env), engineInThisThread(), Unthrottled);
  holdDelayedJobs(other);
  github.webhookUrl = other.webhookUrl;
  await platform.push(CLOSED_LEDGER);
  await other.stop();
  expect(pulls.map(conclusions)).toEqual([[GREEN, RED, RED], [GREEN]]);
});

test("link-drift: a review whose reads are not known is done again", async () => {
  const { platform, support, done } = await linkedRepositories();
  const pull = await done(support.openPull(secondAgent("support", "wiki")));
  pull.check.output.text = pull.check.output.text.replace(/basis ./, "basis ");
  await done(platform.push(NO_LEDGER));
  expect(conclusions(pull)).toEqual([GREEN, GREEN, GREEN]);
});

test("link-drift: the sweep makes up for a lost push, and one during a review leaves no green", async () => {
  const { github, server: app, platform, payroll, done } = await linkedRepositories();
  const pull = await done(payroll.openPull(secondAgent("payroll", "ledger")));
  for (let pass = 0; pass < 2; pass++) await done(app.sweep());
  platform.commit("main", CLOSED_LEDGER);
  await done(app.sweep());
  expect(conclusions(pull)).toEqual([GREEN, RED, RED]);

  platform.commit("main", server("ledger"));
  let moved;
  github.fail((route) => {
    if (/GET.*issues.*comments/.test(route)) moved ??= platform.commit("main", CLOSED_LEDGER);
    return false;
  });
  await done(pull.rerunCheck());
  expect(conclusions(pull).slice(3)).toEqual(["cancelled", RED]);
});

test("an approval outlasts a change in another repository", async () => {
  const { platform, payroll, after, done } = await linkedRepositories();
  payroll.roles.set("reviewer", "write");
  const pull = await done(payroll.openPull(teamFiles("payroll", "ledger", ["get_a", "delete_b"])));
  expect([pull.check.conclusion, await after(pull, pull.review("reviewer"))]).toEqual([BLOCKED, GREEN]);
  expect(
    await after(pull, platform.push({ ...server("ledger", { description: "Books" }), "wiki.yaml": null })),
  ).toBe(GREEN);
});

test("unreadable-link: it is named and holds the pull request, until it can be read", async () => {
  const { platform, payroll, done } = await linkedRepositories();
  platform.installationId = null;
  const pull = await done(payroll.openPull(secondAgent("payroll", "ledger")));
  expect(pull.check).toMatchObject({
    conclusion: BLOCKED,
    output: { summary: expect.stringContaining("acme/platform") },
  });
  platform.installationId = 1;
  await done(platform.push({ "a.md": "a" }));
  expect(pull.check.conclusion).toBe(GREEN);
});

test("private-names: a public repository's comment, check, annotations and record give only counts", async () => {
  const { platform, payroll, done } = await linkedRepositories();
  platform.visibility = "public";
  const moved = await done(platform.openPull(server("ledger", { url: "https://ledger.example.com/mcp" })));
  const closed = await done(platform.openPull(CLOSED_LEDGER));
  await done(closed.comment("author", "/kagent-review explain payrol-bot"));
  expect([moved.check.conclusion, closed.check.conclusion, closed.appComments.length]).toEqual([
    BLOCKED,
    RED,
    2,
  ]);
  expect(everythingShown(moved) + everythingShown(closed)).not.toMatch(
    new RegExp(`payroll|support|${payroll.tip("main")}`),
  );

  // git's message has the address of what it could not fetch.
  payroll.commit("main", { "a.md": "a" });
  const { github } = platform;
  github.fail((route) => route === "git" && github.gitCalls.at(-1).fullName === payroll.fullName, {
    times: 4,
  });
  await done(moved.rerunCheck());
  expect(everythingShown(moved)).not.toMatch(/payroll/);
});

test("private-names: they go when the repository turns public", async () => {
  const { platform, support, done } = await linkedRepositories();
  const prompt = (text) => ({ "prompt.yaml": yaml(configMap("support/prompt", { text })) });
  const systemMessageFrom = { type: "ConfigMap", name: "prompt", key: "text" };
  platform.commit("main", prompt("Be brief."));
  support.commit("main", {
    "a.yaml": yaml(agent("support/payroll-desk", { systemMessage: undefined, systemMessageFrom })),
  });
  const pull = await done(platform.openPull({ ...CLOSED_LEDGER, ...prompt("Be long.") }));
  // The record keeps edited prompts by their agents' names.
  expect(everythingShown(pull)).toMatch(/payroll-bot.*prompts[^}]*payroll-desk/);
  await done(platform.setVisibility("public"));
  expect(pull.check.conclusion).toBe(RED);
  // GitHub cannot remove those of the earlier run.
  pull.checkRuns[0].annotations = [];
  expect(everythingShown(pull)).not.toContain("payroll");
});

test("a repository is hidden from one that has more readers, and in doubt", () => {
  const levels = ["public", "internal", "private", ""];
  const hidden = (shownIn) => levels.filter((source) => hasFewerReaders(source, shownIn));
  expect(levels.map(hidden)).toEqual([["internal", "private", ""], ["private", ""], [], levels]);
});

test("a link on a later page of the listing is found, also when it is new", async () => {
  const { github, create, platform, done } = await linkedRepositories();
  for (let index = 0; index < 100; index++) create(`other-${index}`, null);
  const pull = await done(platform.openPull(CLOSED_LEDGER));
  create("team-late", teamFiles("late", "ledger"));
  github.calls.length = 0;
  await done(pull.rerunCheck());
  // Both pages for the review, and only the first before its verdict.
  expect([pull.check.output.summary, called(github, /installation\/repo/)]).toEqual([
    expect.stringContaining("late-bot"),
    3,
  ]);
});

test("`explain` follows an agent into the platform", async () => {
  const { platform, payroll, done } = await linkedRepositories();
  const pull = await done(payroll.openPull({ "a.md": "a" }));
  platform.commit("main", server("ledger", { url: "https://ledger.example.com/mcp" }));
  await done(pull.comment("author", "/kagent-review explain payroll-bot"));
  expect(pull.appComments.at(-1).body).toContain("ledger.example.com");
});
