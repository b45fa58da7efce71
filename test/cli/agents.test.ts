import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { kagentReview } from "../support/command.js";
import { agent1, onPlatform } from "../support/generation-1.js";
import { server, shared } from "../support/linked.js";
import { agent, byo, PLATFORM, remote, SETTINGS, subAgent, tools, yaml } from "../support/manifests.js";
import { DESTROYS, listAt, READS } from "../support/tool-lists.js";
import { aFolder, aRepository } from "../tree/folders.js";

const using = (name, ...entries) => agent(name, { tools: entries });
const beside = (...objects) => ({ "all.yaml": yaml([...PLATFORM, ...objects]) });
const LIST = listAt("team/crm", { card: READS, close: DESTROYS, shred: DESTROYS });
const run = (files, args, ...more) =>
  kagentReview(["agents", ...args.split(" "), ...more], { cwd: aFolder(files).root });
async function table(files, args, ...more) {
  return parse((await run(files, `--format csv ${args}`, ...more)).stdout, { bom: true, columns: true });
}
const pairs = async (files, args, ...more) =>
  (await table(files, args, ...more))
    .filter(({ tool }) => tool)
    .map(({ agent, tool }) => `${agent.split("/")[2]} ${tool}`);

describe("filters", () => {
  const files = {
    ...LIST,
    ...listAt("team/pay", { void: DESTROYS }),
    ...beside(
      remote("pay", { url: "https://pay.example.net/mcp" }),
      using("all", tools("crm")),
      using("careful", tools("crm", ["card", "close"], { requireApproval: ["close"] })),
      using("desk", subAgent("till")),
      using("till", tools("pay", ["void"])),
      using(
        "kagent/ops",
        tools("kagent-tool-server", ["k8s_delete_resource"], { requireApproval: ["k8s_delete_resource"] }),
      ),
    ),
  };

  test.each([
    ["--tool k8s_delete*", ["ops k8s_delete_resource"]],
    ["--tool clo*", ["all close", "careful close"]],
    ["--tool {card,void}", ["all card", "careful card", "desk void", "till void"]],
    ["--class destructive --ungated", ["all close", "all shred", "desk void", "till void"]],
    ["--class read,exec --server team/crm", ["all card", "careful card"]],
    ["--host *.EXAMPLE.net", ["desk void", "till void"]],
    ["--server crm --tool void", []],
  ])("%s", async (args, expected) => {
    expect(await pairs(files, args)).toEqual(expected);
  });

  test("a complete answer has no caveat, and names what matched among all tools", async () => {
    const { stdout } = await run(files, "--tool shred");
    expect(stdout).toContain("`shred` on `crm` (destructive, by its server), among all its tools");
    expect(stdout).not.toContain("incomplete");
  });

  test("a gate on one path does not hide another path", async () => {
    const gated = using(
      "top",
      tools("crm"),
      tools("crm", ["close"], { requireApproval: ["close"] }),
      subAgent("low"),
    );
    const found = await table(
      { ...LIST, ...beside(gated, using("low", tools("crm"))) },
      "top --tool close --ungated",
    );
    expect(found).toMatchObject([{ tool: "close", gated: "false", via: "Agent/team/low" }]);
  });

  test("the shell of a 1.0 agent is found", async () => {
    const all = { "all.yaml": yaml(Object.values(onPlatform([agent1("coder")])).flat()) };
    expect(await pairs(all, "--class exec --ungated")).toEqual(["coder shell"]);
  });

  const places = {
    [SETTINGS]: "environments: { dev: { paths: [dev] }, prod: { paths: [prod] } }",
    "dev/a.yaml": yaml([...PLATFORM, using("a", tools("crm", ["delete_a"]))]),
    "prod/a.yaml": yaml([...PLATFORM, using("a", tools("crm", ["delete_b"]))]),
  };

  test("--environment", async () => {
    expect(await pairs(places, "--environment prod --class destructive")).toEqual(["a delete_b"]);
  });

  test.each([
    ["--class destrutive", "Did you mean destructive?"],
    ["--environment production", "Did you mean prod?"],
    ["--server crn", "Did you mean crm?"],
    ["--host https://a.example.net", "host alone"],
    ["--tool a --tool b", "Give it once"],
    ["--tool=", "Give a name"],
  ])("%s is wrong usage", async (args, hint) => {
    expect(await run(places, args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(hint),
    });
  });
});

test.each([
  ["is a BYO agent", beside(byo("bot"), using("a", subAgent("bot"))), "--tool x"],
  ["is not in what was read, so its tools", beside(using("a", subAgent("gone"))), "--tool x"],
  ["has is unknown", beside(using("a", tools("crm"))), "--tool x"],
  ["may be any server", beside(using("a", tools("gone", ["get_a"]))), "--host a.example.net"],
  ["guessed from the name", beside(using("a", tools("crm", ["frobnicate"]))), "--class destructive"],
  ["can do as much", beside(using("a", tools("crm", ["run_shell"]))), "--class destructive"],
  ["broken.yaml", { ...beside(using("a")), "broken.yaml": `${yaml(agent("b"))}a: b: c\n` }, "--ungated"],
])("every format says why it may be incomplete: %s", async (reason, files, args) => {
  for (const format of ["text", "markdown", "json", "csv"])
    expect((await run(files, `${args} --format ${format}`)).stdout).toContain(reason);
});

test("CSV has a row for an agent without tools, and a formula stays text", async () => {
  const files = beside(using("a"), using("b", tools("crm", ["=1+1"])));
  expect((await table(files, "--repo .")).map(({ tool }) => tool)).toEqual(["", "'=1+1"]);
});

test("--ref reads a commit, of a bare repository too", async () => {
  const repository = aRepository(beside(using("a", tools("crm", ["delete_old"]))));
  repository.commit(beside(using("a", tools("crm", ["delete_new"]))));
  const bare = aFolder().root;
  repository.git("clone", "--bare", ".", bare);
  for (const root of [repository.root, bare])
    expect(await pairs({}, "--ref main~1 --repo", root)).toEqual(["a delete_old"]);
  expect(await run({}, "--ref nope --repo", bare)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("nope"),
  });
});

test("--with finds the servers and lists of another repository", async () => {
  const platform = aFolder({
    "crm.yaml": yaml(server("crm")),
    ...listAt("mcp/crm", { close: DESTROYS }),
  }).root;
  const found = await table(
    beside(using("a", shared("crm", []))),
    "--class destructive --with",
    `acme/platform=${platform}`,
  );
  expect(found).toMatchObject([{ tool: "close", host: "crm.mcp.svc", incomplete: "" }]);
});

test("--with lists the agents of a repository that has no bearing on this one", async () => {
  const far = { ...using("b", tools("db", ["drop_table"])), metadata: { name: "b", namespace: "far" } };
  const linked = `acme/far=${aFolder({ "b.yaml": yaml(far) }).root}`;
  expect(
    await table(beside(using("a", tools("crm", ["get_a"]))), "--class destructive --with", linked),
  ).toMatchObject([
    { agent: "Agent/far/b", tool: "drop_table", location: expect.stringContaining("acme/far") },
    { agent: "Agent/team/a", tool: "" },
  ]);
});

test("--with covers environments that only the other repository has, and names its broken files", async () => {
  const split = (...names) => ({
    [SETTINGS]: yaml({ environments: Object.fromEntries(names.map((name) => [name, { paths: [name] }])) }),
    ...Object.fromEntries(
      names.map((name) => [`${name}/a.yaml`, yaml(using(name, tools("crm", ["get_a"])))]),
    ),
  });
  const { root } = aFolder({ ...split("qa", "live"), "broken.yaml": `${yaml(using("hidden"))}x: [` });
  const rows = await table(split("dev", "prod"), "--with", `acme/far=${root}`);
  expect(rows.map(({ environments, location }) => environments || location)).toEqual([
    "dev",
    "live",
    "prod",
    "qa",
    "acme/far:broken.yaml",
  ]);
});

describe("--policy", () => {
  const files = {
    [SETTINGS]: 'ignore: [hidden.yaml]\ntools: { "*": { delete_a: read, get_b: destructive } }',
    "hidden.yaml": yaml(using("hidden", tools("crm", ["delete_c"]))),
    ...beside(using("a", tools("crm", ["delete_a", "get_b"]))),
  };

  test("shows what the repository's settings hide, and their stricter classes", async () => {
    expect(await pairs(files, "--class destructive")).toEqual(["a get_b"]);
    expect(await pairs(files, "--class destructive --policy", aFolder({ "policy.yml": "{}" }).root)).toEqual([
      "a delete_a",
      "a get_b",
      "hidden delete_c",
    ]);
  });

  test("gives no answer when it is invalid", async () => {
    expect(await run(files, "--policy", aFolder({ "policy.yml": "alow: []" }).root)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("policy is invalid"),
    });
  });
});
