import { expect, test } from "vitest";
import { loadSettings } from "../../src/settings/load.js";
import { findings, SETTINGS, tree } from "../support/manifests.js";

test.each([
  ["enforce: true\naprovals: {}", 2, "did you mean `approvals`"],
  ["environments:\n  dev:\n    path: [a]", 3, "did you mean `paths`"],
  ["kagent:\n  version: 0.10", 2, "quote the version"],
  ["approvals:\n  high: { from: [lead] }", 2, "@user or @org/team"],
  ["rules:\n  runtime-not-sett: off", 2, "did you mean `runtime-not-set`"],
  ["rules:\n  all-tools: warning", 2, "low, medium, high, critical or error"],
  ["waivers:\n  - { rule: schema, subject: '*', until: 2027-01-01 }", 2, "`waivers[0].reason`"],
  ["ignore: [a]\nignore: [b]", 2, "written twice"],
  ["ignore: [a]\n---\nenforce: false", 1, "more than one"],
  ["ignore:\n\t- a", 2, "tab"],
])("%j is refused at line %i", (text, line, cause) => {
  expect(findings({ [SETTINGS]: text })).toMatchObject([
    { rule: "settings-invalid", location: { path: SETTINGS, line }, message: expect.stringContaining(cause) },
  ]);
});

test("settings as people save them give the same result", () => {
  const text =
    "rules: { runtime-not-set: off }\nignore:\n  # - later\nwaivers:\n  - { rule: schema, subject: '*', reason: r, until: 2027-03-01 }\n";
  const load = (content) => loadSettings(tree({ [SETTINGS]: content }));
  expect(load(text)).toMatchObject({
    problems: [],
    settings: { rules: { "runtime-not-set": "off" }, ignore: [], waivers: [{ until: "2027-03-01" }] },
  });
  expect(load(Buffer.from(`\ufeff---\r\n${text.replaceAll("\n", "\r\n")}---\r\n`, "utf16le"))).toEqual(
    load(text),
  );
  expect(load("# nothing yet\n")).toEqual(load(""));
});

test("the other extension is not silently ignored", () => {
  expect(findings({ ".github/kagent-review.yaml": "enforce: true" })).toMatchObject([
    { message: expect.stringContaining("rename it") },
  ]);
});
