import { expect, test } from "vitest";
import { describeProblem } from "../../../../src/describe/problem.js";
import { admit } from "../../../../src/kagent/v0/admission/admit.js";
import { manifestOf } from "../../../../src/manifests/manifest.js";
import { agent, byo, hosted, model, object, remote, tools } from "../../../support/manifests.js";

const problems = (body, installation = {}) =>
  admit(manifestOf(body, { path: "a.yaml", document: 0, keys: [] }), {
    version: "0.10.0-rc3",
    versionKnown: true,
    newerThanKnown: false,
    ...installation,
  }).map((problem) => ({ ...problem, ...describeProblem(problem) }));
const using = (...entries) => agent("bot", { tools: entries });
const NEWER = { version: "0.12.0", newerThanKnown: true };

test("reports every problem of an object, each at its key", () => {
  const body = agent("bot", {
    runtime: "node",
    tools: [tools("crm", ["a", 1], { requireApproval: ["drop"], extra: 1 })],
  });
  expect(problems(body).map(({ at }) => at.keys.slice(-2).join("."))).toEqual([
    "declarative.runtime",
    "toolNames.1",
    "mcpServer.extra",
    "requireApproval.0",
  ]);
});

test.each([
  [
    using(tools("crm", ["a"], {}, { requireApproval: ["a"] })),
    "no tool of this entry asks",
    { type: "move-into", sibling: ["mcpServer"] },
  ],
  [
    using(tools("crm", undefined, { toolnames: ["a"] })),
    "every tool of the server is granted",
    { type: "rename-key", to: "toolNames" },
  ],
  [using(tools("crm", ["a"], { headersFrom: [] })), "belongs under", { type: "move-out", levels: 1 }],
  [
    using({ mcpServer: { name: "crm" } }),
    "no `type`",
    { type: "add-sibling", key: "type", value: "McpServer" },
  ],
  [model("llm", { provider: "OpenAi" }), "did you mean `OpenAI`", { type: "set-value", value: "OpenAI" }],
  [
    byo("bot", { env: [{ name: "A", vaule: "b" }] }),
    "did you mean `value`",
    { type: "rename-key", to: "value" },
  ],
  [
    { ...hosted("mcp"), apiVersion: "kagent.dev/v1alpha2" },
    "serves no MCPServer",
    { type: "set-value", value: "kagent.dev/v1alpha1" },
  ],
  [
    remote("crm", { headersFrom: [{ name: "A", valueFrom: { secretKeyRef: {} } }] }),
    "`type: Secret`",
    undefined,
  ],
])("gives one slip one problem, which teaches (%#)", (body, says, autofix) => {
  expect(problems(body).map((each) => [each.message, each.autofix])).toEqual([
    [expect.stringContaining(says), autofix],
  ]);
});

test("a problem keeps its key when its list item moves", () => {
  const invalid = tools("crm", ["a"], { extra: 1 });
  expect(problems(using(tools("wiki", ["a"]), invalid))[0].key).toBe(problems(using(invalid))[0].key);
});

test("does not repeat a value that may be secret", () => {
  const found = problems(hosted("mcp", { env: { PIN: 73519046 }, args: ["--password", 73519046] }));
  expect(found).toHaveLength(2);
  expect(JSON.stringify(found)).not.toContain("73519046");
});

test("a problem on a placeholder is at most a warning", () => {
  expect(problems(byo("bot", { replicas: "${COUNT}" }))).toMatchObject([{ atMost: "warning" }]);
});

test("names the release that a field needs, when the repository's is known and older", () => {
  const body = agent("bot", { shareTools: true });
  expect(problems(body, { version: "0.9.12" })).toMatchObject([
    { rule: "field-too-new", message: expect.stringContaining("0.10.0-beta2") },
  ]);
  expect(problems(body, { version: "0.9.12", versionKnown: false })).toEqual([]);
  expect(problems(body)).toEqual([]);
});

test("under a newer kagent, each value of an unknown field hides something else", () => {
  const [first, second] = [1, 2].flatMap((powers) => problems(agent("bot", { powers }), NEWER));
  expect(first).toMatchObject({ rule: "field-unknown", hidesCapabilities: true });
  expect(second.key).not.toBe(first.key);
});

test.each([
  ["kagent.dev/v1alpha3", "ModelConfig", {}],
  ["kagent.dev/v1alpha2", "AgentHarness", {}],
  ["api.kagent.dev/v1alpha1", "Agent", {}],
  ["kagent.dev/v1", "Agent", NEWER],
])("does not refuse %s %s, which it cannot read", (apiVersion, kind, installation) => {
  expect(problems(object(apiVersion, kind, "bot", { spec: { any: 1 } }), installation)).toEqual([]);
});
