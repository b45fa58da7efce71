import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { builtInRules } from "../../src/catalogue/built-in-rules.js";
import { RuleFile } from "../../src/catalogue/rule-file.js";
import { ruleListMarkdown, ruleMarkdown } from "../../src/report/rules.js";
import { runExample } from "../../src/queries/rules.js";
import { PolicyFile } from "../../src/settings/policy-file.js";
import { Settings } from "../../src/settings/settings.js";
import { NOW, tree } from "../support/manifests.js";

const ROOT = join(import.meta.dirname, "../..");
const rules = builtInRules();

describe.each(rules)("$id", (rule) => {
  test("has a reason, a remedy, a reference and an example of each sort", () => {
    expect(rule).toMatchObject({ why: expect.any(String), fix: expect.any(String) });
    expect(
      rule.references.filter((each) => each.startsWith("https://") || existsSync(join(ROOT, each))),
    ).not.toEqual([]);
    expect(new Set(rule.examples.map(({ matches }) => matches))).toEqual(new Set([true, false]));
  });

  test("its examples hold", () => {
    expect(rule.examples.flatMap((example) => runExample(rule, example, tree({}), NOW) ?? [])).toEqual([]);
  });
});

describe("generated files are current (to refresh: npm run generate)", () => {
  const NOTICE = "<!-- Generated from rules/ by `npm run generate`. -->\n\n";

  test("the rule reference", async () => {
    const index = `${NOTICE}# Rules\n\n${ruleListMarkdown(rules, (id) => `${id}.md`)}`;
    await expect(index).toMatchFileSnapshot(join(ROOT, "docs/rules/README.md"));
    for (const rule of rules) {
      await expect(NOTICE + ruleMarkdown(rule).slice(2)).toMatchFileSnapshot(
        join(ROOT, `docs/rules/${rule.id}.md`),
      );
    }
  });

  test("no page outlives its rule", () => {
    const pages = ["README", ...rules.map(({ id }) => id)].map((name) => `${name}.md`);
    expect(readdirSync(join(ROOT, "docs/rules")).filter((page) => !pages.includes(page))).toEqual([]);
  });

  test.each([
    ["settings", Settings],
    ["policy", PolicyFile],
    ["rule", RuleFile],
  ])("the JSON Schema of a %s file", async (name, schema) => {
    const text = `${JSON.stringify(z.toJSONSchema(schema, { io: "input", target: "draft-7" }), null, 2)}\n`;
    await expect(text).toMatchFileSnapshot(join(ROOT, `schemas/${name}.schema.json`));
  });
});
