import { describe, expect, test } from "vitest";
import { agent, byo, diff, hosted, remote, rows, SETTINGS, subAgent, tools } from "../support/manifests.js";

const having = (...entries) => agent("helper", { tools: entries });
const gated = (server, ...names) => tools(server, names, { requireApproval: names });

describe("by effect, not by text", () => {
  test("splitting one server's entry in two changes nothing", () => {
    const whole = having(tools("crm", ["get_a", "set_b"], { requireApproval: ["set_b"] }));
    expect(
      diff([whole], [having(gated("crm", "set_b"), tools("crm", ["get_a"], { apiGroup: "kagent.dev" }))])
        .changes,
    ).toEqual([]);
  });

  test("a gate in one entry binds the same name from another server", () => {
    const [before, after] = [
      having(gated("crm", "send"), tools("mail", ["send"])),
      having(tools("mail", ["send"])),
    ];
    expect(rows(diff([before, remote("mail")], [after, remote("mail")]))).toEqual([
      "high approval-removed send",
      "low tool-removed send",
    ]);
  });

  test("dropping a gated entry beside one for all tools ungates the tool", () => {
    expect(rows(diff([having(tools("crm"), gated("crm", "send"))], [having(tools("crm"))]))).toEqual([
      "high approval-removed send",
    ]);
  });

  test('a written "*" is a name, so going from it to all tools widens', () => {
    expect(rows(diff([having(tools("crm", ["*"]))], [having(tools("crm", []))]))).toEqual([
      "high tool-added *",
    ]);
  });

  test("a server repointed at the built-in one makes all its tools critical", () => {
    const builtIn = remote("crm", { url: "http://kagent-tools.kagent.svc:8084/mcp" });
    expect(rows(diff([having(tools("crm"))], [having(tools("crm")), builtIn]))).toEqual([
      "critical tool-added *",
      "high endpoint-changed url",
    ]);
  });

  test("a renamed server leaves its users unchanged", () => {
    const at = (name) => [
      having(tools(name, ["delete_a"])),
      remote(name, { url: "http://docs.team.svc/mcp" }),
    ];
    expect(rows(diff(at("docs"), at("pages")))).toEqual(["low renamed pages"]);
  });

  test("a rename that adds a tool is a new agent", () => {
    expect(
      diff(
        [having(tools("crm", ["delete_a"]))],
        [agent("other", { tools: [tools("crm", ["delete_a", "get_b"])] })],
      ).risk,
    ).toBe("high");
  });
});

test.each([
  [{ shareTools: true }, "high tool-added create_share_link"],
  [{ runtime: "python", executeCodeBlocks: true }, "critical tool-added executeCodeBlocks"],
  [{ executeCodeBlocks: true }, "critical privilege-added privileged"],
  [
    { executeCodeBlocks: true, deployment: { securityContext: { allowPrivilegeEscalation: false } } },
    "high privilege-added privileged",
  ],
  [{ deployment: { env: [{ name: "KAGENT_SKILLS_FOLDER", value: "/s" }] } }, "critical tool-added bash"],
  [{ memory: { modelConfig: "llm" } }, "medium memory-added memory"],
])("%j brings %s", (declarative, row) => {
  expect(rows(diff([agent("helper")], [agent("helper", declarative)]))).toContain(row);
});

test("the settings' class beats the name, and an exact name beats a pattern", () => {
  const settings = { [SETTINGS]: 'tools: { "*/crm": { "get_*": write, get_a: read } }' };
  expect(
    rows(diff([having(tools("crm", ["x"]))], [having(tools("crm", ["x", "get_a", "get_b"]))], settings)),
  ).toEqual(["high tool-added get_b", "low tool-added get_a"]);
});

describe("delegation", () => {
  const calls = (name, ...targets) => agent(name, { tools: targets.map((target) => subAgent(target)) });
  const worker = agent("worker", { tools: [tools("crm", ["delete_a"])] });

  test("a new link brings the tools below it, with their path and the callers above it", () => {
    const others = [worker, calls("middle", "worker"), calls("top", "helper")];
    const { changes } = diff([calls("helper"), ...others], [calls("helper", "middle"), ...others]);
    expect(changes.filter(({ item }) => item === "delete_a")).toMatchObject([
      {
        subject: "Agent/team/helper",
        risk: "high",
        via: ["Agent/team/middle", "Agent/team/worker"],
        affects: ["Agent/team/top"],
      },
    ]);
  });

  test("the sub-agent's gate applies", () => {
    const careful = agent("worker", { tools: [gated("crm", "delete_a")] });
    expect(diff([calls("helper"), careful], [calls("helper", "worker"), careful]).risk).toBe("medium");
  });

  test("a new sub-agent's tool is told once, and a further caller alters what is to be approved", () => {
    const alone = diff([calls("helper")], [calls("helper"), worker]);
    const called = diff([calls("helper")], [calls("helper", "worker"), worker]);
    expect(called.changes.filter(({ item }) => item === "delete_a")).toMatchObject([
      { subject: "Agent/team/worker", affects: ["Agent/team/helper"] },
    ]);
    expect(called.digest).not.toBe(alone.digest);
  });

  test("a BYO agent two levels down makes the link high", () => {
    const others = [byo("bot"), calls("middle", "bot")];
    expect(diff([calls("helper"), ...others], [calls("helper", "middle"), ...others]).changes).toMatchObject([
      { rules: ["opaque-sub-agent"] },
    ]);
  });

  test("turning isolateSessions off widens, and on narrows", () => {
    const [shared, isolated] = [false, true].map((isolateSessions) => [
      having(subAgent("worker", {}, { isolateSessions })),
      worker,
    ]);
    expect(diff(isolated, shared).changes).toMatchObject([{ direction: "wider", risk: "medium" }]);
    expect(diff(shared, isolated).changes).toMatchObject([{ direction: "narrower" }]);
  });

  test("a gain at the foot of a dense graph is one row", () => {
    const layer = (level) => Array.from({ length: 12 }, (_, index) => `a${level}-${index}`);
    const graph = (names) => [
      ...Array.from({ length: 9 }, (_, level) =>
        layer(level).map((name) => calls(name, ...(level < 8 ? layer(level + 1) : ["foot"]))),
      ).flat(),
      agent("foot", { tools: [tools("crm", names)] }),
    ];
    const { changes } = diff(graph(["get_a"]), graph(["get_a", "delete_a"]));
    expect(changes).toHaveLength(1);
    expect(changes[0].affects).toHaveLength(108);
  });
});

test("an approval of a tool is bound to the code behind it, and not to its line", () => {
  const head = (args, description = "") => [
    agent("helper", { tools: [tools("docs", ["delete_a"], { kind: "MCPServer" })] }, { description }),
    hosted("docs", { args }),
  ];
  const digest = (objects) => diff([agent("helper"), hosted("docs", { args: ["a"] })], objects).digest;
  expect(digest(head(["a"], "Typo fixed"))).toBe(digest(head(["a"])));
  expect(digest(head(["b"]))).not.toBe(digest(head(["a"])));
});
