import { expect, test } from "vitest";
import { diff, SETTINGS } from "../support/manifests.js";

const edit = (before, after) => diff({ [SETTINGS]: before }, { [SETTINGS]: after });
const keys = ({ changes }) => changes.map(({ direction, item }) => `${direction} ${item}`);
const waiver = (fields = {}) => ({
  rule: "all-tools",
  subject: "*",
  reason: "soon",
  until: "2027-01-01",
  ...fields,
});
const high = (tier) => ({ approvals: { high: tier } });

test.each([
  ["enforce", {}, { enforce: false }],
  ["ignore", { ignore: ["a"] }, { ignore: ["a", "b"] }],
  ["external", {}, { external: ["*"] }],
  ["trustedHosts", {}, { trustedHosts: ["*"] }],
  ["trustedImages", { trustedImages: ["a/*"] }, {}],
  ["trustedImages", { trustedImages: ["a/*"] }, { trustedImages: ["a/*", "b/*"] }],
  ["tools.*", { tools: { "*": { submit: "exec" } } }, { tools: { "*": { submit: "read" } } }],
  ["approvals.high", {}, high({ count: 0 })],
  ["approvals.high", high({ from: ["@a"] }), high({ from: ["@a", "@b"] })],
  ["approvals.high", high({ from: ["@a"] }), {}],
  ["approvals.selfApproval", {}, { approvals: { selfApproval: true } }],
  ["approvals.override", { approvals: { override: false } }, {}],
  [
    "environments.dev.approvals.high",
    { environments: { dev: {} } },
    { environments: { dev: high({ count: 0 }) } },
  ],
  ["rules.all-tools", {}, { rules: { "all-tools": "low" } }],
  ["rules.all-tools", { rules: { "all-tools": "error" } }, { rules: { "all-tools": "critical" } }],
  ["rules.schema", {}, { rules: { schema: "off" } }],
  ["owners.*", { owners: { "*": ["@a"] } }, {}],
  ["waivers", { waivers: [waiver()] }, { waivers: [waiver({ until: "2028-01-01" })] }],
  ["waivers", {}, { waivers: [waiver()] }],
])("%s is loosened from %o to %o, and tightened the other way", (key, strict, loose) => {
  expect([keys(edit(strict, loose)), keys(edit(loose, strict))]).toEqual([
    [`wider ${key}`],
    [`narrower ${key}`],
  ]);
});

test.each([
  ["wider approvals.high", high({ from: ["@a"] }), high({ from: ["@b"] })],
  ["wider tools.*", {}, { tools: { "*": { submit: "write" } } }],
  [
    "wider environments.dev.paths",
    { environments: { dev: high({ count: 0 }) } },
    { environments: { dev: { ...high({ count: 0 }), paths: ["a"] } } },
  ],
  ["neutral environments.dev.paths", {}, { environments: { dev: { paths: ["a"] } } }],
  ["neutral waivers", { waivers: [waiver()] }, { waivers: [waiver({ reason: "later" })] }],
  ["neutral enforce", {}, { enforce: true }],
  ["neutral kagent.namespace", {}, { kagent: { namespace: "ai" } }],
])("%s, from %o to %o", (row, before, after) => {
  expect(keys(edit(before, after))).toEqual([row]);
});

test("each key says what it lets through, at its own line, and needs approval", () => {
  const result = edit(
    "trustedHosts: [a.example]\n",
    "riskLabel: true\ntrustedHosts: [a.example, '*']\nenforce: false\n",
  );
  expect(
    result.changes.map(({ summary, location, needsApproval }) => [summary, location.line, needsApproval]),
  ).toEqual([
    [
      `\`${SETTINGS}\` loosens \`trustedHosts\`: it adds \`*\`. Those hosts will count as inside the cluster.`,
      2,
      true,
    ],
    [`\`${SETTINGS}\` loosens \`enforce\`: it is now \`false\`. The check will always pass.`, 3, true],
    [`\`${SETTINGS}\` changes \`riskLabel\`: it is now \`true\`.`, 1, true],
  ]);
});

test("an edit of one key leaves the others' fingerprints alone", () => {
  const [first, second] = [{}, { riskLabel: true }].map(
    (more) => edit({}, { enforce: false, ...more }).changes[0],
  );
  expect(first.fingerprints).toEqual(second.fingerprints);
});

test("a file that is broken on either side, or differs in no key, is one change", () => {
  for (const [before, after] of [
    ["a: [", {}],
    [{}, "a: ["],
    ["enforce: true\n", "enforce: true # always\n"],
  ])
    expect(keys(edit(before, after))).toContain(`neutral ${SETTINGS}`);
});
