import { expect, test, vi } from "vitest";
import { LIMITS } from "../../src/model/limits.js";
import { agent, byo, diff, findings, remote, SETTINGS, subAgent, tools, yaml } from "../support/manifests.js";

const PATH = ".github/kagent-review/rules/own.yaml";
const rule = (each, when, rest = {}) => ({
  [PATH]: yaml({
    title: "Own",
    each,
    when,
    ...(each === "change" ? { risk: "critical" } : { severity: "error" }),
    ...rest,
  }),
});
const own = (objects, files) => findings(objects, files).filter((finding) => finding.rule === "own");
const reader = agent("helper", { tools: [tools("crm", ["get_a"])], deployment: { replicas: 2 } });

test.each([
  ["agent", "agent.name ==", "not valid CEL"],
  ["agent", 'false && agent.nmae == "x"', "did you mean `name`"],
  ["agent", "agent.tools.exists(t, t.gatd)", "did you mean `gated`"],
  ["agent", 'agent.tools.filter(t, t.gated).all(t, t["klass"] == "x")', "did you mean `class`"],
  ["agent", 'has(agent.labels["example.com/team"])', 'write `"key" in a`'],
  ["agent", "tool.gated", "no variable `tool`"],
  ["tool", 'tool.name.beginsWith("a")', "no function `beginsWith`"],
])("a rule on %s with %s is refused when loaded", (each, when, cause) => {
  expect(findings([], rule(each, when))).toMatchObject([
    { rule: "settings-invalid", location: { path: PATH, line: 3 }, message: expect.stringContaining(cause) },
  ]);
});

test("an unknown field in a message, or the wrong kind of level, is refused too", () => {
  expect(findings([], rule("agent", "true", { message: "{{ agent.nam }}" }))).toMatchObject([
    { location: { line: 5 } },
  ]);
  expect(findings([], rule("agent", "true", { risk: "high" }))).toMatchObject([
    { message: expect.stringContaining("has `severity`") },
  ]);
});

test("`object` is the manifest, with whole numbers as ints", () => {
  const when = 'object.kind == "Agent" && object.spec.declarative.deployment.replicas + 1 == 3';
  expect(own([reader], rule("object", when))).toMatchObject([
    { subject: "Agent/team/helper", message: "Own" },
  ]);
});

test("a tool rule sees inherited tools, unless it opts out", () => {
  const agents = [reader, agent("desk", { tools: [subAgent("helper")] })];
  expect(own(agents, rule("tool", 'tool.name == "get_a"'))).toHaveLength(2);
  expect(own(agents, rule("tool", 'tool.name == "get_a"', { inherited: false }))).toHaveLength(1);
});

test("a message cannot show a secret or close its own quotes", () => {
  const server = remote("docs", { description: "a`b", headersFrom: [{ name: "X", value: "made-up-4471" }] });
  const message = "`{{ object.spec.description }}` {{ object.spec.headersFrom[0].value }}";
  expect(own([server], rule("object", 'object.metadata.name == "docs"', { message }))).toMatchObject([
    { message: "`aˋb` [hidden]" },
  ]);
});

test("a rule on changes raises the risk, and skips changes that have no tool", () => {
  const result = diff([agent("helper")], [reader], rule("change", 'tool.server.endsWith("/crm")'));
  expect(result.findings).toEqual([]);
  expect(result.changes).toMatchObject([{ risk: "critical", rules: ["own", "read-tool"] }, { risk: "low" }]);
});

test.each([
  ["agent", 'agent.labels.owner == "x"'],
  ["agent", "agent.name"],
  ["change", 'agent.labels.owner == "x"'],
])("a rule on %s that fails with %s fails the review", (each, when) => {
  expect(diff([], [reader], rule(each, when))).toMatchObject({
    verdict: "fail",
    findings: [{ rule: "rule-failed" }],
  });
});

test("a rule that cannot answer for an agent that changes needs approval, though it failed on the base too", () => {
  const result = diff([agent("helper")], [reader], rule("agent", 'agent.labels.owner == "x"'));
  expect(result).toMatchObject({
    verdict: "needs-approval",
    findings: [{ rule: "rule-failed", state: "existing" }],
  });
});

test("a rule that runs too long is stopped, by the name of the limit", () => {
  vi.spyOn(LIMITS["rule time"], "most", "get").mockReturnValue(50);
  const endless = [..."abcdefghijkl"].reduce(
    (inner, name) => `[0,1,2,3,4,5,6,7,8,9].all(${name}, ${inner})`,
    "true",
  );
  expect(() => findings([reader], rule("agent", endless))).toThrow(/own.yaml is past the rule time limit/);
  vi.restoreAllMocks();
});

test("the settings change a severity or a risk, and a waiver holds through its last day", () => {
  const writer = agent("helper", { tools: [tools("crm", ["delete_a"])] });
  const under = (settings) => diff([agent("helper")], [writer], { [SETTINGS]: settings });
  expect(under("rules: { ungated-write-tool: low }")).toMatchObject({ verdict: "pass", risk: "low" });
  expect(under("rules: { dangerous-tool-ungated: error }").verdict).toBe("fail");
  const waived = (until) =>
    under(`waivers: [{ rule: dangerous-tool-ungated, subject: "Agent/team/*", reason: r, until: ${until} }]`)
      .findings;
  expect([waived("2026-12-01").length, waived("2026-11-30").length]).toEqual([0, 1]);
});

test("another untrusted image is a new error, and another version of the old one is not", () => {
  const verdict = (image) =>
    diff([byo("bot", { image: "a.example/bot:1" })], [byo("bot", { image })], {
      [SETTINGS]: 'trustedImages: ["b.example/*"]',
    }).verdict;
  expect([verdict("a.example/bot:2"), verdict("a.example/other:1"), verdict("b.example/team/bot:1")]).toEqual(
    ["needs-approval", "fail", "needs-approval"],
  );
});

test("a rule with a built-in one's id runs beside it, and cannot lower it", () => {
  const own = { title: "Mine", each: "change", when: "true", risk: "low" };
  const gated = (requireApproval) =>
    agent("helper", { tools: [tools("crm", ["set_b"], { requireApproval })] });
  const { changes } = diff([gated(["set_b"])], [gated([])], {
    ".github/kagent-review/rules/approval-removed.yaml": yaml(own),
  });
  expect(changes).toMatchObject([{ risk: "high", rules: ["approval-removed"] }]);
});
