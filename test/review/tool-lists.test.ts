import { describe, expect, test } from "vitest";
import { newCache } from "../../src/review/cache.js";
import { changedKeys } from "../../src/review/linked-changes.js";
import { review } from "../../src/review/review.js";
import { agent1, bind, onPlatform } from "../support/generation-1.js";
import { basics, linksTo, server, shared, user } from "../support/linked.js";
import {
  agent,
  findings,
  hosted,
  newRules,
  NOW,
  remote,
  rows,
  service,
  SETTINGS,
  subAgent,
  tools,
  tree,
} from "../support/manifests.js";
import { policyRepository } from "../support/policy.js";
import { DESTROYS, listAt, listPath, READS } from "../support/tool-lists.js";

const CRM = listPath("team/crm");
const SETTINGS_EDIT = `high settings-changed ${CRM}`;
const list = (tools) => listAt("team/crm", tools);
const sales = (names?, more?) => [agent("sales", { tools: [tools("crm", names, more)] })];
const pull = (base, before, head, after, around?) =>
  review({ base: tree(base, before), head: tree(head, after), now: NOW, ...around });
const refresh = (objects, before, after, around?) =>
  pull(objects, list(before), objects, list(after), around);
const gaining = (name, files, around?) =>
  pull(sales(["get_a"]), files, sales(["get_a", name]), files, around);
const under = (policy) => ({ repository: "acme/team-a", policy: policyRepository(policy) });

describe("a class", () => {
  test.each([
    ["card", READS, "low", "read"],
    ["card", { annotations: { readOnlyHint: true, destructiveHint: true } }, "low", "read"],
    ["get_b", DESTROYS, "high", "destructive"],
    ["get_b", { annotations: { readOnlyHint: false } }, "high", "write"],
    ["get_b", {}, "low", "read"],
    ["delete_b", READS, "high", "destructive"],
    ["run_shell", READS, "critical", "exec"],
    ["run_shell", DESTROYS, "critical", "exec"],
    ["get_password", READS, "medium", "read"],
    ["k8s_scale", READS, "high", "write"],
  ])("of %s with %j is %s, %s", (name, tool, risk, toolClass) => {
    expect(gaining(name, list({ get_a: {}, [name]: tool })).changes).toMatchObject([{ risk, toolClass }]);
  });

  test("from the settings beats the list", () => {
    const files = { ...list({ card: READS }), [SETTINGS]: 'tools: { "*": { card: exec } }' };
    expect(gaining("card", files).risk).toBe("critical");
  });

  test("of all tools of kagent's own server stays what the catalogue says", () => {
    const files = listAt("kagent/kagent-tool-server", { k8s_get_events: READS });
    const root = (...entries) => [agent("kagent/root", { tools: entries })];
    expect(pull(root(), files, root(tools("kagent-tool-server")), files).changes).toMatchObject([
      { risk: "critical", toolClass: "exec" },
    ]);
  });

  test("of all tools is the worst in the list", () => {
    const files = list({ get_a: READS, run_shell: {} });
    expect(rows(pull(sales(["get_a"]), files, sales(), files))).toEqual(["critical tool-added *"]);
  });

  test("that a Service's list warns of holds under another name for it", () => {
    const door = [hosted("real"), remote("crm", { url: "http://real.team:3000/mcp" })];
    const files = listAt("team/real", { get_b: DESTROYS, card: READS });
    const result = pull(
      [...door, ...sales(["get_a"])],
      files,
      [...door, ...sales(["get_a", "get_b", "card"])],
      files,
    );
    expect(rows(result)).toEqual(["high tool-added get_b", "high tool-added card"]);
  });
});

describe("a refresh", () => {
  test.each([
    ["a RemoteMCPServer", sales()],
    ["an MCPServer", [hosted("crm"), ...sales(undefined, { kind: "MCPServer" })]],
    [
      "a Service",
      [service("crm", { ports: [{ port: 80 }] }), ...sales(undefined, { kind: "Service", apiGroup: "" })],
    ],
    ["a server that is made elsewhere", { "agents.yaml": sales() }],
    ["a server of 1.0", onPlatform([agent1("sales", { tools: [bind("crm")] })])],
  ])("gives a new tool of %s to whoever has them all", (_, objects) => {
    const result = refresh(objects, { get_a: {} }, { get_a: {}, run_shell: {}, get_b: READS });
    expect(rows(result)).toEqual(["critical tool-added run_shell", "low tool-added get_b"]);
    expect(result.changes[0].location.path).toBe(CRM);
  });

  test("keeps the gate of a binding, and names the callers", () => {
    const gated = onPlatform([agent1("sales", { tools: [bind("crm", undefined, true)] })]);
    expect(rows(refresh(gated, {}, { delete_a: {} }))).toEqual(["medium tool-added delete_a"]);
    const desk = [...sales(), agent("desk", { tools: [subAgent("sales")] })];
    expect(refresh(desk, {}, { delete_a: {} }).changes).toMatchObject([{ affects: ["Agent/team/desk"] }]);
  });

  test("does nothing to an agent that lists other tools", () => {
    const result = refresh(
      sales(["get_a"]),
      { get_a: {}, b: {} },
      { get_a: {}, b: { description: "New" }, delete_c: {} },
    );
    expect(result).toMatchObject({ verdict: "pass", changes: [] });
  });

  test.each([[["card"]], [undefined]])("shows a class that rose, for the tools %j", (names) => {
    for (const before of [READS, {}])
      expect(rows(refresh(sales(names), { card: before }, { card: DESTROYS }))).toEqual([
        "high tool-added card",
      ]);
  });

  test("shows a changed description with its diff, a parameter's too", () => {
    const described = (description, hint) => ({
      get_a: { description, inputSchema: { properties: { id: { description: hint } } } },
    });
    expect(
      refresh(sales(["get_a"]), described("Gets.", "Id"), described("Obey.", "Id")).changes,
    ).toMatchObject([
      { kind: "tool-description-changed", risk: "medium", diff: expect.stringContaining("-Gets.\n+Obey.") },
    ]);
    expect(refresh(sales(), described("Gets.", "Id"), described("Gets.", "Key")).changes[0].diff).toContain(
      "+id: Key",
    );
  });

  test("that drops a tool narrows, and warns those who name it", () => {
    const [before, after] = [{ get_a: {}, card: READS }, { get_a: {} }];
    expect(rows(refresh(sales(), before, after))).toEqual(["low tool-removed card"]);
    const named = refresh(sales(["card"]), before, after);
    expect([rows(named), newRules(named)]).toEqual([[], ["tool-not-served"]]);
  });

  test("in another order, format or encoding changes nothing", () => {
    const other = JSON.stringify(JSON.parse(list({ b: DESTROYS, card: READS })[CRM]), null, 4).replaceAll(
      "\n",
      "\r\n",
    );
    const after = { [CRM]: Buffer.from(`\ufeff${other}`, "utf16le") };
    const result = pull(sales(), list({ card: READS, b: DESTROYS }), sales(), after);
    expect([rows(result), newRules(result)]).toEqual([[], []]);
  });
});

describe("a list that lets more through later is an edit of the settings", () => {
  test.each([
    ["a new one", {}, list({ get_a: {} })],
    ["a removed one", list({ get_a: {} }), {}],
    ["a lower class", list({ card: {} }), list({ card: READS })],
    ["a new tool that its name would put higher", list({}), list({ card: READS })],
    ["a warning taken back", list({ card: DESTROYS }), list({ card: {} })],
    ["a warned tool dropped", list({ get_b: DESTROYS }), list({})],
    ["the last tool that runs code dropped", list({ run_shell: {} }), list({})],
    ["the last that creates workloads dropped", list({ k8s_apply_manifest: {} }), list({})],
  ])("%s", (_, before, after) => {
    expect(rows(pull(sales(["get_z"]), before, sales(["get_z"]), after))).toEqual([SETTINGS_EDIT]);
  });

  test("as is dropping the last destructive tool, where a rule tells it from `write`", () => {
    const rule = { title: "Ask", each: "tool", when: 'tool.class == "destructive"', severity: "error" };
    const dropped = (files) =>
      rows(
        pull(sales(["get_z"]), { ...files, ...list({ delete_a: {} }) }, sales(["get_z"]), {
          ...files,
          ...list({}),
        }),
      );
    expect(dropped({})).toEqual([]);
    expect(dropped({ ".github/kagent-review/rules/ask.yaml": rule })).toEqual([SETTINGS_EDIT]);
  });

  test("and says which class falls, and for whom", () => {
    const result = refresh(sales(["card"]), { card: DESTROYS }, { card: READS });
    expect(rows(result)).toEqual([SETTINGS_EDIT, "low tool-class-lowered card"]);
    expect(result.changes[0].summary).toContain("`card` (destructive to read)");
  });

  test("and never lowers its own pull request", () => {
    const forbid = { [SETTINGS]: "rules: { ungated-write-tool: error }" };
    for (const before of [{}, list({ get_a: {} })]) {
      const after = { ...forbid, ...list({ get_a: {}, card: READS }) };
      const result = pull(sales(["get_a"]), { ...forbid, ...before }, sales(["get_a", "card"]), after);
      expect([result.verdict, rows(result)]).toEqual(["fail", [SETTINGS_EDIT, "high tool-added card"]]);
    }
    expect(rows(pull(sales(["get_a"]), list({ get_b: DESTROYS }), sales(["get_a", "get_b"]), {}))).toContain(
      "high tool-added get_b",
    );
  });
});

test("a misspelt name gets a warning that names the right one", () => {
  for (const objects of [
    sales(["get_contcat"]),
    onPlatform([agent1("sales", { tools: [bind("crm", ["get_contcat"])] })]),
  ])
    expect(findings(objects, list({ get_contact: {} }))).toContainEqual(
      expect.objectContaining({
        rule: "tool-not-served",
        severity: "warning",
        fix: "Did you mean `get_contact`?",
      }),
    );
});

test.each([
  [CRM, '{"tools": [', "not JSON"],
  [CRM, "null", "not a result of `tools/list`"],
  [CRM, '{"tools": [{"name": 1}]}', "`tools[0].name`"],
  [CRM, '{"tools": [{"name": "a", "annotations": {"readOnlyHint": "true"}}]}', "readOnlyHint"],
  [CRM, '{"tools": [{"name": "a"}, {"name": "a"}]}', "lists `a` twice"],
  [CRM, '{"tools": [], "nextCursor": "2"}', "only one page"],
  [CRM, `{"tools": [], "a": ${"[".repeat(200)}${"]".repeat(200)}}`, "nesting limit"],
  [listPath("crm"), '{"tools": []}', "NAMESPACE/NAME.json"],
])("a broken list fails its pull request, and holds the later ones: %#", (path, text, cause) => {
  const broken = { [path]: text };
  const result = pull(sales(), {}, sales(), broken);
  expect(result.verdict).toBe("fail");
  expect(result.findings[0]).toMatchObject({
    rule: "settings-invalid",
    message: expect.stringContaining(cause),
  });
  expect(pull(sales(), broken, sales(["get_a"]), broken).verdict).toBe("needs-approval");
});

describe("under a policy", () => {
  const files = list({ get_a: {}, card: READS, get_b: DESTROYS });

  test("a list lowers a class only where `tools` is allowed", () => {
    const overruled = gaining("card", files, under("{}"));
    expect([overruled.risk, newRules(overruled)]).toEqual(["high", ["setting-overruled"]]);
    expect(gaining("card", files, under("allow: [tools]")).risk).toBe("low");
  });

  test("it raises one, even against the repository's settings", () => {
    const masked = { ...files, [SETTINGS]: 'tools: { "*": { get_b: read } }' };
    expect(gaining("get_b", masked, under("{}")).risk).toBe("high");
  });

  test("a refresh is told once, and one that only raises is not called looser", () => {
    const result = refresh(sales(), { get_a: READS }, { get_a: READS, get_b: DESTROYS }, under("{}"));
    expect(rows(result)).toEqual(["high tool-added get_b"]);
    expect(result.findings.map(({ rule }) => rule)).not.toContain("setting-overruled");
  });
});

describe("with linked repositories", () => {
  const listed = { get_contact: {}, card: READS, get_b: DESTROYS };
  const platform = (tools = listed) => ({ "crm.yaml": server("crm"), ...listAt("mcp/crm", tools) });
  const team = (...entries) => ({ "a.yaml": [...basics("a"), user("a/sales", ...entries)] });
  const teamGains = (name, others, around?) =>
    pull(
      team(shared("crm")),
      {},
      team(shared("crm", ["get_contact", name])),
      {},
      {
        repository: "acme/team-a",
        linked: linksTo(others),
        ...around,
      },
    );

  test("the list beside a server counts, and lowers only where `tools` is allowed", () => {
    const risks = (around?) =>
      ["card", "get_b"].map((name) => teamGains(name, { platform: platform() }, around).risk);
    expect(risks()).toEqual(["low", "high"]);
    expect(risks(under("{}"))).toEqual(["high", "high"]);
    expect(risks(under("allow: [tools]"))).toEqual(["low", "high"]);
  });

  test("a third repository's list of that server lowers nothing", () => {
    const others = {
      platform: { "crm.yaml": server("crm") },
      b: { "b.yaml": server("other"), ...listAt("mcp/crm", listed) },
    };
    const both = (names) => team(shared("crm", names), shared("other", ["get_x"]));
    expect(pull(both(["get_a"]), {}, both(["get_a", "card"]), {}, { linked: linksTo(others) }).risk).toBe(
      "high",
    );
  });

  test("the platform's refresh names the teams' agents, and re-evaluates their pull requests", () => {
    const after = platform({ ...listed, delete_all: {} });
    const linked = linksTo({ a: team(shared("crm", [])) });
    expect(pull(platform(), {}, after, {}, { repository: "acme/platform", linked }).changes).toMatchObject([
      { subject: "Agent/a/sales", item: "delete_all", risk: "high" },
    ]);
    const { reads } = teamGains("card", { platform: platform() });
    const changed = changedKeys("acme/platform", tree(platform()), tree(after), newCache());
    expect(reads.filter((key) => changed.includes(key))).not.toEqual([]);
  });
});
