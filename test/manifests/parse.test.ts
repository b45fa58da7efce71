import { describe, expect, test } from "vitest";
import { parseYaml } from "../../src/manifests/parse.js";
import { agent, diff, findings, newRules, PLATFORM, rows, tools, yaml } from "../support/manifests.js";

const valueOf = (text) => parseYaml(text).documents[0]?.value;

test.each([
  ["y", true],
  ["Off", false],
  ["oN", "oN"],
  ["'yes'", "yes"],
  ["!!str yes", "yes"],
  ["0755", 493],
  ["0o755", 493],
  ["089", 89],
  ["1_000", 1000],
  ["0x1F", 31],
  ["-0b101", -5],
  ["1e3", 1000],
  ["12:30", "12:30"],
  ["2024-01-01", "2024-01-01"],
  ["1.2.3", "1.2.3"],
  ["~", null],
  ["!!binary c2hlbGw=", "shell"],
])("%s is read as kubectl reads it", (text, value) => {
  expect(valueOf(`key: ${text}`)).toEqual({ key: value });
});

test("a merge overrides the keys before it, and the first of several merged maps wins", () => {
  const text =
    "a: &a {k: a}\nb: &b {k: b}\nlate: {k: own, <<: *a}\nearly: {<<: *a, k: own}\nboth: {<<: [*a, *b]}";
  expect(valueOf(text)).toMatchObject({ late: { k: "a" }, early: { k: "own" }, both: { k: "a" } });
});

test.each(["\r", "\u0085", "\u2028"])("a comment ends at %j, as it does for kubectl", (lineBreak) => {
  expect(valueOf(`a: 1 # note${lineBreak}b: 2`)).toEqual({ a: 1, b: 2 });
});

test.each([
  ["```yaml\na: 1\nb: 2\n```\n", "Markdown"],
  ["a:\u00a01\nb: 2\n", "no-break space"],
])("pasted text is refused with its cause (%#)", (text, cause) => {
  expect(parseYaml(text).problems[0].cause).toContain(cause);
});

test("a key named __proto__ is data", () => {
  expect(Object.keys(valueOf("__proto__: {kind: Agent}"))).toEqual(["__proto__"]);
});

test("one broken document leaves the others readable", () => {
  const { documents, problems } = parseYaml("a: 1\n---\nb: c: d\n---\ne: 2\n");
  expect(documents.map(({ value }) => value)).toEqual([{ a: 1 }, { e: 2 }]);
  expect(problems).toMatchObject([{ line: 3 }]);
});

test.each([
  [
    "alias expansion",
    Array.from({ length: 9 }, (_, i) => `a${i}: &a${i} [${Array(9).fill(i ? `*a${i - 1}` : "x")}]`).join(
      "\n",
    ),
  ],
  ["nesting", `${"[".repeat(200)}${"]".repeat(200)}`],
  ["nesting", `${"[".repeat(20_000)}${"]".repeat(20_000)}`],
])("input past the %s limit is refused by name", (limit, text) => {
  expect(parseYaml(text).problems).toMatchObject([
    { pastLimit: true, cause: expect.stringContaining(limit) },
  ]);
});

describe("in a review", () => {
  const helper = agent("helper", {
    systemMessage: "Grüße.\nBe brief.\n",
    tools: [tools("crm", ["get_contact"])],
  });
  const files = (text, path = "helper.yaml") => ({ [path]: text, "platform.yaml": PLATFORM });

  test.each([
    ["a byte-order mark", `\ufeff${yaml(helper)}`],
    ["CRLF", yaml(helper).replaceAll("\n", "\r\n")],
    ["CR alone", yaml(helper).replaceAll("\n", "\r")],
    ["UTF-16", Buffer.from(`\ufeff${yaml(helper)}`, "utf16le")],
    ["JSON with tabs", JSON.stringify(helper, null, "\t")],
    ["a List", yaml({ apiVersion: "v1", kind: "List", items: [helper] })],
    [
      "a typed list",
      yaml({
        apiVersion: helper.apiVersion,
        kind: "AgentList",
        items: [{ metadata: helper.metadata, spec: helper.spec }],
      }),
    ],
    ["empty documents and comments", `# one\n---\n---\n${yaml(helper)}...\n---\n# two\n`],
  ])("%s changes nothing", (_name, text) => {
    expect(diff(files(helper), files(text))).toMatchObject({ changes: [], findings: [] });
  });

  test("bytes that are not UTF-8 are named as the cause", () => {
    expect(newRules(diff(files(helper), files(Buffer.from(yaml(helper), "latin1"))))).toEqual(["not-utf8"]);
  });

  test("an unreadable manifest is an error at its line, never a deleted agent, and is not quoted", () => {
    const result = diff(files(helper), files(`${yaml(helper)}token: made-up-4471: x\n`));
    expect(result).toMatchObject({ verdict: "fail", changes: [] });
    expect(result.findings).toMatchObject([
      { rule: "yaml", location: { path: "helper.yaml", line: yaml(helper).split("\n").length } },
    ]);
    expect(JSON.stringify(result)).not.toContain("made-up");
  });

  test("other YAML that does not parse is none of our business", () => {
    expect(findings({ "compose.yaml": "a: b: c" })).toEqual([]);
  });

  test("a merged tool list is found, and located at its anchor", () => {
    const text = yaml(helper).replace(
      /toolNames:\n.*\n/,
      "<<: &more\n            toolNames: [delete_contact]\n",
    );
    const result = diff(files(helper), files(text));
    expect(rows(result)).toContain("high tool-added delete_contact");
    expect(text.split("\n")[result.changes[0].location.line - 1]).toContain("delete_contact");
  });
});
