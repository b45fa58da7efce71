import fc from "fast-check";
import { expect, test } from "vitest";
import { compareRisk } from "../../src/model/risk.js";
import { Settings } from "../../src/settings/settings.js";
import { asksAtLeast } from "../../src/settings/tiers.js";
import { fuzzRuns } from "../support/arbitrary.js";
import { agent, byo, hosted, remote, tools } from "../support/manifests.js";
import { underPolicy } from "../support/policy.js";

const VERDICTS = ["pass", "needs-approval", "fail"];
const OWN = ".github/kagent-review";
const some = (...values) => fc.constantFrom(...values);
const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });

const tier = optional({ count: some(0, 1, 2), from: some([], ["@acme/security"], ["@acme/leads"]) });
const tiers = { low: tier, medium: tier, high: tier, critical: tier };
const risk = some("off", "low", "critical", "error");
const RULES = {
  "ungated-write-tool": risk,
  "ungated-exec-tool": risk,
  "not-analysed": risk,
  "other-change": risk,
  "must-ask": some("off", "note"),
  "image-not-trusted": some("off", "warning"),
};
const KEYS = {
  enforce: fc.boolean(),
  ignore: some([], ["**"], ["agents.yaml"], ["platform.yaml"]),
  environments: optional({
    prod: optional({ approvals: optional(tiers) }),
    default: optional({ approvals: optional(tiers) }),
  }),
  external: some([], ["*"]),
  trustedHosts: some([], ["*"]),
  trustedImages: some([], ["*"], ["registry.example.com/*"]),
  tools: some({}, { "*": { "*": "read" } }, { "*": { "*": "exec" } }),
  approvals: optional({ ...tiers, selfApproval: fc.boolean(), override: fc.boolean() }),
  rules: optional(RULES),
  owners: optional({ "*/crm": some(["@acme/finance"], ["@acme/leads"]) }),
  waivers: fc
    .subarray(Object.keys(RULES))
    .map((ids) => ids.map((rule) => ({ rule, subject: "*", reason: "a test", until: "2099-01-01" }))),
};
const LAYOUT = ["kagent", "charts", "riskLabel"];

const MUST_ASK = {
  title: "Must ask",
  each: "tool",
  when: 'tool.class == "destructive" && !tool.gated',
  severity: "error",
};
const files = optional({
  [`${OWN}/rules/must-ask.yaml`]: some({ ...MUST_ASK, when: "false" }, "when: ["),
  [`${OWN}/rules/calm.yaml`]: some({ title: "Calm", each: "change", when: "true", risk: "low" }),
  [`${OWN}/cluster/saved.yaml`]: some([remote("unknown"), hosted("elsewhere")]),
  [`${OWN}/tools/team/crm.json`]: some(
    JSON.stringify({
      tools: ["get_a", "update_a", "frobnicate"].map((name) => ({
        name,
        annotations: { readOnlyHint: true },
      })),
    }),
  ),
});

const sales = (...entries) => agent("sales", { tools: entries });
const BASE = [sales(tools("crm", ["get_a"]))];
const HEADS = [
  ...["get_b", "update_a", "frobnicate", "delete_a", "run_shell"].map((name) => [
    sales(tools("crm", ["get_a", name])),
  ]),
  [sales(tools("crm"))],
  [sales(tools("crm", ["get_a"]), tools("unknown", ["get_b"]))],
  [agent("sales", { systemMessage: "Sell.", tools: [tools("crm", ["get_a"])] })],
  [...BASE, remote("crm", { url: "https://crm.example.net/mcp" })],
  [...BASE, byo("bot", { image: "other.example.net/bot:1" })],
];

test("every key of the settings is tried, but for the layout", () => {
  expect([...Object.keys(KEYS), ...LAYOUT].sort()).toEqual(Object.keys(Settings.shape).sort());
});

test("no settings, rule or saved file makes anything weaker than the policy alone", () => {
  const own = fc.oneof({ arbitrary: optional(KEYS), weight: 9 }, some("approvals: [", { enfroce: false }));
  fc.assert(
    fc.property(optional(KEYS), own, files, some(...HEADS), (policy, settings, saved, head) => {
      const rules = { "must-ask": MUST_ASK };
      const floor = underPolicy(BASE, head, policy, undefined, { rules });
      const result = underPolicy(BASE, head, policy, settings, { rules, files: saved });
      expect(VERDICTS.indexOf(result.verdict)).toBeGreaterThanOrEqual(VERDICTS.indexOf(floor.verdict));
      for (const { kind, subject, item, risk: least, approvals } of floor.changes) {
        const same = result.changes.filter(
          (each) => each.kind === kind && each.subject === subject && each.item === item,
        );
        expect(same.some((each) => compareRisk(each.risk, least) >= 0)).toBe(true);
        for (const need of approvals)
          expect(same.flatMap((each) => each.approvals).some((each) => asksAtLeast(each, need))).toBe(true);
      }
      for (const need of floor.approvals)
        expect(result.approvals.some((each) => asksAtLeast(each, need))).toBe(true);
      expect(result.policy.enforce || !floor.policy.enforce).toBe(true);
      for (const key of ["selfApproval", "override"])
        expect(floor.policy[key] || !result.policy[key]).toBe(true);
    }),
    fuzzRuns(60),
  );
});
