import { describe, expect, test } from "vitest";
import {
  agent,
  byo,
  configMap,
  diff,
  findings,
  fromSecret,
  hosted,
  model,
  namespace,
  newRules,
  object,
  remote,
  secret,
  service,
  SETTINGS,
  subAgent,
  tools,
} from "../../support/manifests.js";

const rules = (objects, extra?) =>
  findings(objects, extra)
    .map(({ rule }) => rule)
    .filter((rule) => /^(reference|secret|key|delegation)-/.test(rule));
const using = (reference) => agent("helper", { tools: [tools("docs", ["get_page"], reference)] });
const DOCS = [hosted("docs"), remote("docs"), service("docs", { ports: [{ port: 80 }] })];

test.each([
  [undefined, undefined, []],
  ["MCPServer", "kagent.dev", []],
  ["RemoteMCPServer", "", []],
  ["Service", "core", []],
  [undefined, "kagent.dev", ["reference-invalid"]],
  ["Service", "v1", ["reference-invalid"]],
  ["RemoteMCPServer", "kagent.dev/v1alpha2", ["reference-invalid"]],
  ["ToolServer", undefined, ["reference-invalid"]],
  ["RemoteMcpServer", undefined, ["reference-invalid"]],
])("kind %s with group %s gives %j", (kind, apiGroup, expected) => {
  expect(rules([using({ kind, apiGroup }), ...DOCS])).toEqual(expected);
});

test("kmcp's Service resolves, and an annotation picks a port", () => {
  const twoPorts = { ports: [{ port: 1 }, { port: 2 }] };
  const caller = using({ kind: "Service" });
  expect(rules([caller, hosted("docs")])).toEqual([]);
  expect(rules([caller, service("docs", twoPorts, { "kagent.dev/mcp-service-port": "2" })])).toEqual([]);
  expect(rules([caller, service("docs", twoPorts, { "kagent.dev/mcp-service-port": "http" })])).toEqual([
    "reference-invalid",
  ]);
});

describe("allowedNamespaces", () => {
  const shared = (selector) => remote("tools/docs", { allowedNamespaces: { from: "Selector", selector } });
  const expression = (operator, values?) => ({ matchExpressions: [{ key: "tier", operator, values }] });

  test.each([
    [{}, []],
    [expression("In", ["gold", "silver"]), []],
    [expression("Exists"), []],
    [expression("NotIn", ["gold"]), ["reference-denied"]],
    [expression("DoesNotExist"), ["reference-denied"]],
    [expression("In", []), ["reference-denied"]],
  ])("selector %j gives %j", (selector, expected) => {
    expect(
      rules([using({ namespace: "tools" }), shared(selector), namespace("team", { tier: "gold" })]),
    ).toEqual(expected);
  });

  test("labels of a Namespace that is not in git are only a warning", () => {
    expect(rules([using({ namespace: "tools" }), shared({ matchLabels: { tier: "gold" } })])).toEqual([
      "reference-unverified",
    ]);
  });

  test("a selector without `from` admits nobody", () => {
    expect(
      rules([using({ namespace: "tools" }), remote("tools/docs", { allowedNamespaces: { selector: {} } })]),
    ).toEqual(["reference-denied"]);
  });

  test("a SandboxAgent resolves in its own namespace only", () => {
    const sandbox = (id) => ({ ...byo(id, { cmd: "run" }), kind: "SandboxAgent" });
    const caller = (reference) =>
      agent("helper", { tools: [subAgent("box", { kind: "SandboxAgent", ...reference })] });
    expect(rules([caller({}), sandbox("box")])).toEqual([]);
    expect(rules([caller({ namespace: "other" }), sandbox("other/box")])).toEqual(["reference-denied"]);
  });
});

describe("Secrets", () => {
  const needing = (key) => remote("docs", { headersFrom: [fromSecret("X-Key", "login", key)] });
  const external = (spec) =>
    object("external-secrets.io/v1", "ExternalSecret", "maker", {
      spec: { target: { name: "login" }, ...spec },
    });

  test.each([
    ["a plain Secret", secret("login", { token: "x" })],
    ["an ExternalSecret", external({ data: [{ secretKey: "token" }] })],
    [
      "a SealedSecret",
      object("bitnami.com/v1alpha1", "SealedSecret", "login", { spec: { encryptedData: { token: "x" } } }),
    ],
    ["a SOPS file", { ...secret("login", { token: "ENC[x]" }), sops: { version: "3" } }],
  ])("the keys of %s are checked", (_name, maker) => {
    expect(rules([needing("token"), maker])).toEqual([]);
    expect(findings([needing("tokn"), maker])).toMatchObject([
      { rule: "key-missing", fix: "Did you mean `token`?" },
    ]);
  });

  test("keys that we cannot see are not", () => {
    expect(rules([needing("any"), external({ dataFrom: [{ extract: { key: "x" } }] })])).toEqual([]);
  });

  test("an unseen one is a note, and a deleted one a warning", () => {
    expect(findings([needing("key")])).toMatchObject([{ rule: "secret-not-in-git", severity: "note" }]);
    const result = diff([needing("key"), secret("login")], [needing("key")]);
    expect(result).toMatchObject({
      verdict: "pass",
      findings: [{ rule: "secret-deleted", severity: "warning" }],
    });
  });
});

test("memory and summarizer models are resolved too", () => {
  const helper = agent("helper", {
    runtime: "python",
    memory: { modelConfig: "lln" },
    context: { compaction: { summarizer: { modelConfig: "nowhere" } } },
  });
  expect(rules([helper])).toEqual(["reference-near-miss", "reference-unknown"]);
});

test("a placeholder is a warning, and the settings can declare a target", () => {
  expect(rules([agent("helper", { modelConfig: "${MODEL}" })])).toEqual(["reference-unverified"]);
  expect(
    rules([agent("helper", { modelConfig: "shared" })], { [SETTINGS]: 'external: ["ModelConfig/*"]' }),
  ).toEqual([]);
});

test("an unknown target needs approval even with its rule off", () => {
  const result = diff([], [agent("helper", { modelConfig: "shared" })], {
    [SETTINGS]: "rules: { reference-unknown: off }",
  });
  expect(result).toMatchObject({ verdict: "needs-approval", findings: [] });
});

test("a loop fails every agent that reaches it, and a diamond none", () => {
  const calls = (name, ...targets) => agent(name, { tools: targets.map((target) => subAgent(target)) });
  const looped = findings([
    calls("top", "one"),
    calls("one", "two"),
    calls("two", "one"),
    calls("self", "self"),
    calls("fine"),
  ]);
  expect(looped.map(({ subject }) => subject.split("/")[2])).toEqual(["top", "one", "two", "self"]);
  expect(
    findings([calls("top", "one", "two"), calls("one", "leaf"), calls("two", "leaf"), calls("leaf")]),
  ).toEqual([]);
});

test("only an agent that runs today is said to keep its old tools", () => {
  const broken = agent("helper", { modelConfig: "other" });
  const message = (result) => result.findings.find(({ severity }) => severity === "error").message;
  expect(message(diff([broken, model("other")], [broken]))).toContain("running pod keeps its old tools");
  expect(message(diff([model("other")], [broken]))).not.toContain("running pod");
});

describe("prompts", () => {
  const including = (name, systemMessage = '{{include "rules/safety"}}') =>
    agent(name, { systemMessage, promptTemplate: { dataSources: [{ kind: "ConfigMap", name: "rules" }] } });
  const rulesWith = (safety) => ({ "rules.yaml": configMap("rules", { other: "Unused.", safety }) });
  const side = (agents, safety) => ({
    "agents.yaml": [...agents, model("llm"), secret("llm-key")],
    ...rulesWith(safety),
  });

  test("an edited fragment is a diff on each agent that includes it, located at the fragment", () => {
    const agents = [including("one"), including("two"), including("bystander", '{{include "rules/other"}}')];
    const { changes } = diff(side(agents, "Never guess."), side(agents, "Guess."));
    expect(changes.map(({ subject }) => subject)).toEqual(["Agent/team/one", "Agent/team/two"]);
    expect(changes[0]).toMatchObject({
      diff: expect.stringContaining("-Never guess.\n+Guess."),
      location: { path: "rules.yaml", line: 8 },
    });
  });

  test("a template that we cannot evaluate is no error, and its fragments still count", () => {
    const agents = [including("one", '{{include "rules/safety" | html}}')];
    const result = diff(side(agents, "Never guess."), side(agents, "Guess."));
    expect(result).toMatchObject({ findings: [], changes: [{ kind: "prompt-changed" }] });
  });

  test("a prompt from a Secret is never shown", () => {
    const helper = agent("helper", {
      systemMessage: undefined,
      systemMessageFrom: { type: "Secret", name: "words", key: "key" },
    });
    const result = diff(
      [helper, secret("words", { key: "old words" })],
      [helper, secret("words", { key: "new {words}" })],
    );
    expect(result.changes.map(({ kind }) => kind)).toContain("prompt-changed");
    expect(newRules(result)).toContain("prompt-variable");
    expect(JSON.stringify(result)).not.toMatch(/old words|\{words\}/);
  });
});

test("a manifest wins over saved kubectl output, is no duplicate of it, and gets its tool list", () => {
  const saved = {
    ".github/kagent-review/cluster/servers.yaml": {
      ...remote("docs"),
      status: { discoveredTools: [{ name: "get_pages" }] },
    },
  };
  expect(findings([using({}), remote("docs")], saved)).toMatchObject([
    { rule: "tool-not-served", fix: "Did you mean `get_pages`?" },
  ]);
});

test("a kind that we cannot read needs approval with its field diff, and its deletion is low", () => {
  const harness = (backend) => object("kagent.dev/v1alpha2", "AgentHarness", "box", { spec: { backend } });
  expect(diff([harness("openclaw")], [harness("hermes")]).changes).toMatchObject([
    { kind: "not-analysed", risk: "high", diff: expect.stringContaining("+  backend: hermes") },
  ]);
  expect(diff([harness("hermes")], []).risk).toBe("low");
});
