import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../src/settings/load.js";
import { kagentReview } from "../support/command.js";
import { agent, model, remote, SETTINGS, tools, tree, yaml } from "../support/manifests.js";
import { aFolder } from "../tree/folders.js";

const run = (root, ...args) => kagentReview(["init", "--repo", root, ...args]);
const proposed = async (objects) => (await run(aFolder({ "agents.yaml": yaml(objects) }).root)).stdout;
const uncommented = (text) => text.replace(/^# (?=trustedHosts:|tools:| {2})/gm, "");

function loaded(text) {
  const { settings, problems } = loadSettings(tree({ [SETTINGS]: text }));
  expect(problems).toEqual([]);
  return settings;
}

const OBJECTS = [
  model("llm"),
  remote("crm", { url: "https://user:hunter2hunter2@crm.example.com/mcp?token=abcd1234efgh" }),
  agent("desk", { tools: [tools("crm", ["get_user", "delete_user"]), tools("billing-portal", ["on"])] }),
  agent("slip", { modelConfig: "lln" }),
];

test("proposes what is made elsewhere but no slip, and trusts nothing until it is uncommented", async () => {
  const text = await proposed(OBJECTS);
  expect(loaded(text)).toMatchObject({
    enforce: true,
    external: ["RemoteMCPServer/team/billing-portal", "Secret/team/llm-key"],
    trustedHosts: [],
  });
  expect(loaded(text).tools).toEqual({});
  expect(loaded(uncommented(text))).toMatchObject({
    trustedHosts: ["crm.example.com"],
    tools: { "RemoteMCPServer/team/crm": { get_user: "read", delete_user: "destructive" } },
  });
  expect(text).toContain("enforce: false");
  expect(text).not.toMatch(/hunter2|abcd1234/);
});

test.each(["*", "get_*", "{a,b}", "a|b", "x\nenforce: false", "x\u2028y", "x\n", `ghp_${"a1".repeat(18)}`])(
  "the name %j is left out",
  async (name) => {
    const text = await proposed([
      model("llm", { apiKeySecret: name }),
      remote("crm", { url: "https://*.example.com/mcp" }),
      agent("desk", { tools: [tools("crm", [name]), tools(name, ["get_user"])] }),
    ]);
    expect(text).toBe(await proposed([]));
    expect(loaded(text).enforce).toBe(true);
  },
);

test("--write saves the proposal once, and never overwrites", async () => {
  const { root, write } = aFolder({ "agents.yaml": yaml(OBJECTS) });
  const saved = () => readFileSync(join(root, SETTINGS), "utf8");
  expect((await run(root, "--write")).status).toBe(0);
  expect(saved()).toBe(await proposed(OBJECTS));
  write({ [SETTINGS]: "enforce: false\n" });
  expect(await run(root, "--write")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already exists"),
  });
  expect(saved()).toBe("enforce: false\n");
});

test("--write does not follow a symlink out of the repository", async () => {
  const [{ root }, outside] = [aFolder(), aFolder()];
  symlinkSync(outside.root, join(root, ".github"));
  expect((await run(root, "--write")).status).toBe(2);
  expect(readdirSync(outside.root)).toEqual([]);
});
