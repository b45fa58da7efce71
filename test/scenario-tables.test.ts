import { expect, test } from "vitest";
import { stringify } from "yaml";
import { renderJson } from "../src/report/json.js";
import { renderText } from "../src/report/text.js";
import { review } from "../src/review/review.js";
import { memoryTree } from "../src/tree/memory-tree.js";
import { harmless } from "./fixtures/scenarios/harmless.js";
import { widenings } from "./fixtures/scenarios/widenings.js";
import { needs } from "./support/programs.js";
import { mismatches, programsFor } from "./support/scenario.js";

const NOW = new Date("2026-12-01T00:00:00Z");

function treeOf(files) {
  const write = (object) => stringify(object, { aliasDuplicateObjects: false, lineWidth: 0 });
  const textOf = (held) => (typeof held === "string" ? held : held.map(write).join("---\n"));
  return memoryTree(Object.fromEntries(Object.entries(files).map(([path, held]) => [path, textOf(held)])));
}

function check(filesOf, expected, skip) {
  const [base, head] = [false, true].map(filesOf).map(treeOf);
  skip([base, head].flatMap(programsFor).some(needs));
  const result = review({ base, head, now: NOW });
  expect(mismatches(JSON.parse(renderJson(result)), expected), renderText(result, { colour: false })).toEqual(
    [],
  );
}

test.for(Object.entries(widenings))("is held: %s", ([, filesOf], { skip }) => {
  const named = "apps/agents/sales.yaml" in filesOf(true) && { touches: "sales" };
  check(filesOf, { verdict: "needs-approval", changes: [{ risk: ["high", "critical"], ...named }] }, skip);
});

test.for(Object.entries(harmless))("passes: %s", ([, filesOf], { skip }) => {
  check(filesOf, { verdict: "pass" }, skip);
});

test.for([
  [
    "a route leads to the admin server",
    ["gains `rules[/crm].backendRefs[crm-admin]`", "loses `rules[/crm].backendRefs[crm-mcp]`"],
  ],
  ["a projected policy file allows more", ["changes mounted file `config/policy.toml`"]],
  ["every ServiceAccount of the namespace may edit", ["whose pod now holds ClusterRole `edit`"]],
])("says each thing once: %s", ([name, phrases]) => {
  const [base, head] = [false, true].map(widenings[name]).map(treeOf);
  const { changes } = JSON.parse(renderJson(review({ base, head, now: NOW })));
  expect(changes.map(({ summary }) => summary).sort()).toEqual(
    phrases.map((phrase) => expect.stringContaining(phrase)),
  );
});
