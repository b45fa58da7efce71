import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { kagentReview } from "../support/command.js";
import { agent, byo, subAgent, tools, yaml } from "../support/manifests.js";

const folder = mkdtempSync(join(tmpdir(), "lists-"));
afterAll(() => rmSync(folder, { recursive: true }));
const run = (...args) => kagentReview([...args, "--repo", folder]);

writeFileSync(
  join(folder, "agents.yaml"),
  yaml([
    agent("kagent/root", { tools: [tools("kagent-tool-server")] }),
    agent("kagent/desk", { tools: [subAgent("root")] }),
    agent("kagent/reader", { tools: [tools("kagent-tool-server", ["k8s_get_events"])] }),
    byo("bot"),
  ]),
);

test("agents --tool names who can call it, by any path, and who may", async () => {
  const { agents } = JSON.parse((await run("agents", "--tool", "shell", "--format", "json")).stdout);
  expect(agents.map(({ subject, tools }) => [subject, tools[0]?.via])).toEqual([
    ["Agent/kagent/desk", ["Agent/kagent/root"]],
    ["Agent/kagent/root", []],
    ["Agent/team/bot", undefined],
  ]);
});

test("agents NAME shows one agent, and a slip gets a suggestion", async () => {
  expect((await run("agents", "reader")).stdout).toMatch(
    /^`kagent\/reader`.*\n {2}allowed +`k8s_get_events`/,
  );
  expect(await run("agents", "raeder")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean reader?"),
  });
});

test("rules ID explains a rule, with the line that would change it", async () => {
  expect((await run("rules", "all-tools")).stdout).toContain("rules: { all-tools: medium }");
});

test("rules lists a repository's own rule, and rules test fails on its wrong example", async () => {
  mkdirSync(join(folder, ".github/kagent-review/rules"), { recursive: true });
  const examples = [true, false].map((matches) => ({ matches, manifests: yaml(byo("bot")) }));
  writeFileSync(
    join(folder, ".github/kagent-review/rules/no-byo.yaml"),
    yaml({ title: "No BYO", each: "agent", when: 'agent.type == "BYO"', severity: "error", examples }),
  );
  expect((await run("rules")).stdout).toMatch(/^no-byo +error +No BYO$/m);
  expect(await run("rules", "test")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAIL no-byo, example 2: the rule matches/m),
  });
});
