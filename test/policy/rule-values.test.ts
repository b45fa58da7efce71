import { expect, test } from "vitest";
import { builtInRules } from "../../src/catalogue/built-in-rules.js";
import { hasNews } from "../../src/model/review.js";
import { compileExpression, compileMessage } from "../../src/policy/expression.js";
import { VARIABLES } from "../../src/policy/facts.js";
import { review } from "../../src/review/review.js";
import { kagentReview } from "../support/command.js";
import { agent, diff, findings, NOW, tools, tree, yaml } from "../support/manifests.js";
import { POLICY, underPolicy } from "../support/policy.js";
import { aFolder } from "../tree/folders.js";

const PATH = ".github/kagent-review/rules/own.yaml";
const TYPO = 'tool.class in ["destrutive", "read"]';
const rule = (when = TYPO, rest = {}) =>
  yaml({ title: "Own", each: "tool", when, severity: "note", ...rest });
const unknownIn = (when) =>
  compileExpression(when, { ...VARIABLES.change, ...VARIABLES.capability }).unknownValues.map(
    ({ fact, meant }) => `${fact} ${meant}`,
  );
const graded = (result) =>
  result.findings
    .filter((each) => each.rule === "rule-value-unknown")
    .map(({ state, severity }) => `${state} ${severity}`);
const agents = [agent("helper", { tools: [tools("crm", ["get_a"])] })];

test.each([
  ['tool.class == "destrutive"', "tool.class destructive"],
  ['"Exec" != tool["class"]', "tool.class exec"],
  ['tool.class in ["read", agent.name, "wrte"]', "tool.class write"],
  ['agent.tools.exists(t, t.class == "destrutive")', "tool.class destructive"],
  ['agent.tools.filter(t, t.gated).all(t, t.classFrom != "setting")', "tool.classFrom settings"],
  ['"exce" in agent.tools.map(t, t.class)', "tool.class exec"],
  ['["raed"].exists(c, c == agent.tools[0].class)', "tool.class read"],
  ['agent.type == "byo"', "agent.type BYO"],
  ['agent.type == ""', "agent.type undefined"],
  ['agent.runtime == "kagent"', "agent.runtime undefined"],
  ['change.direction == "widen"', "change.direction wider"],
  ["change.risk == 3", "change.risk undefined"],
  ['change.kind == "tool-add"', "change.kind tool-added"],
  ['change.capability == "tools"', "change.capability tool"],
  ['change.location.side == "Head"', "change.location.side head"],
  ['capability.kind == "secrets"', "capability.kind secret"],
  ['agent.capabilities.exists(c, c.kind == "imag")', "capability.kind image"],
])("%s is found", (when, expected) => {
  expect(unknownIn(when)).toEqual([expected]);
});

test.each([
  'agent.runtime == "" || change.capability == ""',
  'agent.type != "" && "" != tool.class',
  'tool.class + "s" == "reads" || tool.class == "re" + "ad"',
  '(tool.gated ? "safe" : tool.class) == "safe"',
  '"other" in [tool.class, "other"]',
  'tool.class.upperAscii() == "READ" || has(tool.class) == true',
  '[capability, object].exists(each, each.kind == "Agent")',
  'object.items.exists(tool, tool.class == "first")',
  'tool.class == ["read", "a note"][0]',
  'agent.model.provider == "Ours"',
])("%s can be true, and is accepted", (when) => {
  expect(unknownIn(when)).toEqual([]);
});

test("every kind that the first release gave is accepted", () => {
  const capabilities =
    `api-key caller-token cloud-identity command config-override delegation egress endpoint env-source
    forwarded-header header host-path image image-registry linux-capability memory model mount namespace-access namespaces
    package privilege prompt rbac runtime sandbox-domain secret server service-account sidecar skill unverified-tls variable`.split(
      /\s+/,
    );
  const kinds =
    `tool-added tool-removed tools-restricted approval-added approval-removed agent-added agent-removed
    object-added object-removed renamed type-changed field-changed not-analysed settings-changed environment-created
    chart-version-changed chart-setting-changed`.split(/\s+/);
  const values = {
    "capability.kind": capabilities,
    "change.capability": [...capabilities, "tool", ""],
    "change.kind": [
      ...kinds,
      ...capabilities.flatMap((kind) => [`${kind}-added`, `${kind}-changed`, `${kind}-removed`]),
    ],
  };
  for (const [fact, list] of Object.entries(values))
    expect(unknownIn(`${fact} in ${JSON.stringify(list)}`)).toEqual([]);
});

test("no built-in rule compares with an unknown value", () => {
  const unknown = builtInRules().flatMap(({ each, when = "true", message = "" }) => [
    ...compileExpression(when, VARIABLES[each]).unknownValues,
    ...compileMessage(message, VARIABLES[each]).unknownValues,
  ]);
  expect(unknown.map(({ fact, value }) => `${fact} ${value}`)).toEqual([]);
});

test.each([
  ["adds", {}],
  ["edits", { [PATH]: rule(TYPO, { title: "Old" }) }],
])("the pull request that %s the rule fails", (_what, base) => {
  const result = diff(base, { [PATH]: rule() });
  expect(result.verdict).toBe("fail");
  expect(result.findings).toMatchObject([
    {
      state: "new",
      location: { path: PATH, line: 3 },
      message: expect.stringContaining('Did you mean `"destructive"`?'),
    },
  ]);
});

test("on the base it is no news, also when another rule is added", () => {
  const unrelated = diff({}, { "README.md": "Hello" }, { [PATH]: rule() });
  expect([graded(unrelated), hasNews(unrelated)]).toEqual([["existing warning"], false]);
  const other = { [PATH.replace("own", "other")]: rule("tool.gated") };
  expect(graded(diff({}, other, { [PATH]: rule() }))).toEqual(["existing warning"]);
});

test("`lint` and `rules` warn, and the rule still runs", async () => {
  expect(findings(agents, { [PATH]: rule() })).toMatchObject([
    { rule: "rule-value-unknown", severity: "warning" },
    { rule: "own" },
  ]);
  const inMessage = rule("false", { message: '{{ tool.class == "reed" }}' });
  expect(findings(agents, { [PATH]: inMessage })).toMatchObject([{ location: { line: 5 } }]);
  const listed = await kagentReview(["rules", "--repo", aFolder({ [PATH]: rule() }).root]);
  expect(listed).toMatchObject({ status: 0, stderr: expect.stringMatching(/^warning: .*destructive/) });
});

test("a policy's rule fails its own pull request, and only warns other repositories", () => {
  const [base, head] = [{}, { "rules/own.yaml": rule() }].map((files) =>
    tree({ "policy.yml": "allow: []", ...files }),
  );
  const own = { now: NOW, repository: POLICY, policy: { name: POLICY } };
  expect(graded(review({ ...own, base, head }))).toEqual(["new error"]);
  expect(graded(review({ ...own, base: head, head }))).toEqual(["existing warning"]);

  const elsewhere = (options) =>
    underPolicy(agents, agents, "allow: []", undefined, { rules: { own: rule() }, ...options });
  expect([graded(elsewhere({})), hasNews(elsewhere({}))]).toEqual([["existing warning"], false]);
  expect(elsewhere({}).findings.map((each) => each.rule)).toContain("own");
  expect(graded(elsewhere({ private: true }))).toEqual([]);
});
