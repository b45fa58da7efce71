import { describe, expect, test } from "vitest";
import { agent, diff, hosted, PLATFORM, subAgent, tools, yaml } from "../support/manifests.js";
import { needs } from "../support/programs.js";

const platform = { "platform.yaml": [...PLATFORM, hosted("files"), agent("child")] };
const reviewOf = (base, head, extra = {}) =>
  diff({ "a.yaml": base }, { "a.yaml": head }, { ...platform, ...extra });
const fresh = ({ findings }) => findings.filter(({ state }) => state === "new");
const suggestionsOf = ({ findings, changes }) =>
  [...findings, ...changes].flatMap((each) => each.suggestion ?? []);

function apply(file, { startLine, endLine, replaces, text }) {
  const end = file.includes("\r\n") ? "\r\n" : "\n";
  const lines = file.split(end);
  const removed = lines.splice(startLine - 1, endLine - startLine + 1, ...text.split("\n"));
  expect(removed.join("\n")).toBe(replaces);
  return lines.join(end);
}

const LAYOUTS = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no last newline": (text) => text.trimEnd(),
  "a later document": (text) =>
    `# Agents\n---\n${yaml(agent("first"))}---\n# Next\n${text}---\n${yaml(agent("last"))}`,
};
const helper = (declarative, spec?) => yaml(agent("helper", declarative, spec));
const using = (...entry) => helper({ tools: [tools(...entry)] });
const listing = (lines) =>
  using("crm", ["X"]).replace(/ {10}toolNames:\n.*\n/, lines.replace(/^(?=.)/gm, " ".repeat(10)));

describe.each(Object.entries(LAYOUTS))("in a file with %s", (_layout, saved) => {
  test.each([
    ["a name", using("crn", ["get_page"]), "name: crm"],
    ["an object's kind", helper().replace("kind: Agent", "kind: Agnet"), "kind: Agent"],
    ["a reference's kind", using("files", ["get_page"]), "kind: MCPServer"],
    ["a missing kind", using("crm", ["get_page"], { kind: undefined }), "kind: RemoteMCPServer"],
    ["a group", using("crm", ["get_page"], { apiGroup: "kagent.io" }), "apiGroup: kagent.dev"],
    [
      "an enum",
      helper().replace("type: Declarative", "type: declarative # ours"),
      "type: Declarative # ours",
    ],
    ["a misspelt field", helper().replace("systemMessage", "systemMesage"), "systemMessage: Be brief."],
    [
      "a field that is too far out",
      using("crm", ["drop"], {}, { requireApproval: ["drop"] }),
      "            - drop",
    ],
    ["a field that is too far in", helper({ description: "Helps" }), "  description: Helps"],
  ])("the suggestion for %s removes its finding and adds none", (_what, text, expected) => {
    const [base, head] = [saved(helper()), saved(text)];
    const before = fresh(reviewOf(base, head));
    const finding = before.find(({ suggestion }) => suggestion);
    expect(finding?.suggestion.text).toContain(expected);

    const after = fresh(reviewOf(base, apply(head, finding.suggestion))).map((each) => each.fingerprint);
    expect(after).not.toContain(finding.fingerprint);
    expect(before.map((each) => each.fingerprint)).toEqual(expect.arrayContaining(after));
  });

  test.each([
    ["no gate and a block list", "toolNames:\n- delete_page # new\n- get_page\n"],
    ["no gate and a flow list", "toolNames: [get_page, delete_page] # new\n"],
    ["a block gate", "requireApproval:\n  - get_page # old\ntoolNames:\n  - get_page\n  - delete_page\n"],
    ["a flow gate", 'toolNames: [get_page, "delete_page"]\nrequireApproval: [get_page]\n'],
    ["an empty gate", "toolNames: [get_page, delete_page]\nrequireApproval: []\n"],
    ["a gate with no value", "toolNames: [get_page, delete_page]\nrequireApproval:\n"],
  ])("the suggestion gates a tool with %s", (_what, lines) => {
    const head = saved(listing(lines));
    const gated = saved(using("crm", ["get_page", "delete_page"], { requireApproval: ["delete_page"] }));
    for (const [base, kind] of [
      [saved(using("crm", ["get_page"])), "tool-added"],
      [gated, "approval-removed"],
    ]) {
      const change = reviewOf(base, head).changes.find(({ item }) => item === "delete_page");
      expect(change.kind).toBe(kind);
      const fixed = apply(head, change.suggestion);
      expect(reviewOf(head, fixed).changes.map((each) => `${each.kind} ${each.item}`)).toEqual([
        "approval-added delete_page",
      ]);
      expect(fresh(reviewOf(head, fixed))).toEqual([]);
    }
  });
});

test.each([
  ["no gate", "toolNames:\n  - get_page\n  - delete_page\n  - drop_table\n"],
  ["a flow gate", "toolNames: [get_page, delete_page, drop_table]\nrequireApproval: []\n"],
  [
    "a misspelt gate",
    "requireAproval: [delete_page]\napiGroup: kagent.dev\ntoolNames:\n  - get_page\n  - delete_page\n  - drop_table\n",
  ],
])("two risky tools with %s share one suggestion, which leaves a harmless tool alone", (_what, lines) => {
  const head = listing(lines);
  const { changes, findings } = reviewOf(helper(), head);
  const shared = suggestionsOf({ findings, changes: changes.filter(({ item }) => item !== "get_page") });
  expect([shared.length > 1, new Set(shared).size]).toEqual([true, 1]);
  const after = reviewOf(head, apply(head, shared[0]));
  expect(after.changes.filter(({ kind }) => kind === "approval-added").map(({ item }) => item)).toEqual([
    "delete_page",
    "drop_table",
  ]);
  expect(fresh(after)).toEqual([]);
});

test("a name that YAML would read as something else is quoted", () => {
  const [{ text }] = suggestionsOf(reviewOf(helper(), listing('toolNames: ["yes"]\n')));
  expect(text).toContain('requireApproval: ["yes"]');
});

const header = { headersFrom: [{ name: "X-Team", value: "plain-words" }] };

test.each([
  ["all tools", using("crm")],
  ["a sub-agent", helper({ tools: [subAgent("child")] })],
  ["an alias", listing("toolNames: &all [delete_page]\nallowedHeaders: *all\n")],
  ["JSON", JSON.stringify(agent("helper", { tools: [tools("crn", ["delete_page"])] }), null, 2)],
  ["a kind that its apiGroup would not fit", using("crm", undefined, { kind: "Service", apiGroup: "core" })],
  ["a renamed field whose value would be refused", helper({ strem: "often" })],
  ["a token on the line", listing(`toolNames: [delete_page] # ghp_${"a1".repeat(15)}\n`)],
  ["a header's value among the lines", using("crm", undefined, header)],
  ["a misspelt key that holds a value", using("crm", undefined, {}, header).replace("value:", "valeu:")],
])("there is no suggestion for %s", (_what, head) => {
  const result = reviewOf(helper(), head);
  expect(result.changes.length + fresh(result).length).toBeGreaterThan(0);
  expect(suggestionsOf(result)).toEqual([]);
});

test.skipIf(needs("kustomize"))("there is no suggestion for an object that kustomize builds", () => {
  const kustomization = "resources: [a.yaml, platform.yaml]\nnamePrefix: x-\n";
  const result = reviewOf(helper(), using("crm", ["delete_page"]), { "kustomization.yaml": kustomization });
  expect(result.changes.map(({ item }) => item)).toContain("delete_page");
  expect(suggestionsOf(result)).toEqual([]);
});
