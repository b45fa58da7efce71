import { describe, expect, test } from "vitest";
import { agent, byo, diff, hosted, model, PLATFORM, remote, SETTINGS, tools } from "../support/manifests.js";

const broken = (name) => agent(name, { systemMessage: "", tools: [tools("crm", ["get_a"])] });
const writer = agent("helper", { tools: [tools("crm", ["set_a"])] });
const states = ({ findings }) => findings.map(({ rule, state }) => `${state} ${rule}`);

describe("findings", () => {
  test("keep their identity when the file or the agent is renamed", () => {
    const result = diff(
      { "a.yaml": broken("one"), "p.yaml": PLATFORM },
      { "b/c.yaml": broken("two"), "p.yaml": PLATFORM },
    );
    expect(states(result)).toEqual(["existing agent-incomplete"]);
    expect(result.verdict).toBe("pass");
  });

  test("are fixed, at their place on the base", () => {
    expect(diff([broken("one")], [agent("one")]).findings).toMatchObject([
      { state: "fixed", location: { side: "base" } },
    ]);
  });

  test("removing an invalid field is low", () => {
    expect(diff([agent("one", { retries: 3 })], [agent("one")])).toMatchObject({
      risk: "low",
      findings: [{ rule: "schema", state: "fixed" }],
    });
  });
});

describe("approvals", () => {
  const needs = (settings, head = [writer]) =>
    diff([agent("helper")], head, { [SETTINGS]: settings }).approvals.map(({ count, from }) => [
      count,
      ...from,
    ]);

  test("come from the base's settings", () => {
    expect(needs("")).toEqual([[1]]);
    expect(needs("approvals: { high: { count: 0 } }")).toEqual([]);
    expect(
      needs("approvals: { medium: { from: ['@lead'] } }", [agent("helper", { systemMessage: "Guess." })]),
    ).toEqual([[1, "@lead"]]);
  });

  test("a higher risk never needs less by omission", () => {
    expect(
      needs("approvals: { high: { count: 2, from: ['@acme/sec'] } }", [
        agent("helper"),
        byo("bot", { image: "bot:1" }),
      ]),
    ).toEqual([[2, "@acme/sec"]]);
  });

  test("an edit of the settings needs the strictest tier", () => {
    const settings = "approvals: { high: { count: 0 }, critical: { count: 2, from: ['@acme/sec'] } }";
    expect(diff({ [SETTINGS]: settings }, { [SETTINGS]: "" }).approvals).toMatchObject([
      { count: 2, from: ["@acme/sec"] },
    ]);
  });

  test("broken settings on the base hold every pull request", () => {
    expect(diff({ "a.md": "1" }, { "a.md": "2" }, { [SETTINGS]: "aprovals: {}" })).toMatchObject({
      verdict: "needs-approval",
      findings: [{ state: "existing" }],
    });
  });
});

const SECRET = "madeUp4471value";

test.each([
  [
    "a header under any name",
    agent("helper", {
      tools: [tools("crm", ["get_a"], {}, { headersFrom: [{ name: "X-Thing", value: SECRET }] })],
    }),
  ],
  [
    "a misplaced header",
    agent("helper", {
      tools: [tools("crm", ["get_a"], { headersFrom: [{ name: "X-Thing", value: SECRET }] })],
    }),
  ],
  ["a variable", agent("helper", { deployment: { env: [{ name: "CRM_PASSWORD", value: SECRET }] } })],
  ["a variable under any name", agent("helper", { deployment: { env: [{ name: "THING", value: SECRET }] } })],
  [
    "a sidecar",
    agent("helper", {
      deployment: { extraContainers: [{ name: "a", env: [{ name: "B", value: SECRET }] }] },
    }),
  ],
  ["a prompt", agent("helper", { systemMessage: `Log in with password: ${SECRET}` })],
  [
    "a skill's URL",
    agent("helper", {}, { skills: { gitRefs: [{ url: `https://bot:${SECRET}@git.example.net/s.git` }] } }),
  ],
  ["a URL's user", remote("crm", { url: `https://bot:${SECRET}@crm.example.net/mcp` })],
  ["a URL's query", remote("crm", { url: `https://crm.example.net/mcp?apiKey=${SECRET}` })],
  [
    "an argument",
    hosted("docs", {
      args: ["--header", `Authorization: Bearer ${SECRET}`, "--api-key", SECRET, `--token=${SECRET}`],
    }),
  ],
  ["a server's variable", hosted("docs", { env: { TOKEN: SECRET } })],
  ["a model's header", model("llm", { defaultHeaders: { "X-Thing": SECRET } })],
  ["a field that does not exist", model("llm", { apiKey: SECRET })],
  ["a kind that we cannot read", { ...agent("helper", { token: SECRET }), kind: "AgentHarness" }],
])("a secret in %s is in no part of the review", (_where, edited) => {
  const base = [agent("helper"), hosted("docs")];
  const head = [...base.filter(({ metadata }) => metadata.name !== edited.metadata.name), edited];
  for (const result of [diff(base, head), diff(head, base)]) {
    expect(result.changes).not.toEqual([]);
    expect(JSON.stringify(result)).not.toContain(SECRET);
  }
});
