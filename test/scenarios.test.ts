import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { renderJson } from "../src/report/json.js";
import { renderMarkdown } from "../src/report/markdown.js";
import { renderText } from "../src/report/text.js";
import { review } from "../src/review/review.js";
import { needs } from "./support/programs.js";
import { mismatches, programsFor, readScenario } from "./support/scenario.js";

const ROOT = join(import.meta.dirname, "fixtures/scenarios");
const NOW = new Date("2026-12-01T00:00:00Z");
const groups = readdirSync(ROOT, { withFileTypes: true }).filter((entry) => entry.isDirectory());

describe.each(groups.map(({ name }) => name))("%s", (group) => {
  const files = readdirSync(join(ROOT, group), { recursive: true }).filter((name) => name.endsWith(".txt"));

  test.for(files)("%s", (file, { skip }) => {
    const { title, base, head, organisation, expected } = readScenario(join(ROOT, group, file));
    skip([base, head, ...organisation.linked.map(({ tree }) => tree)].flatMap(programsFor).some(needs));
    const result = review({ ...organisation, base, head, now: NOW });
    const json = renderJson(result);
    const text = renderText(result, { colour: false });
    const markdown = renderMarkdown(result, { maxBytes: Infinity });

    expect(mismatches(JSON.parse(json), expected), `${title}\n\n${text}`).toEqual([]);
    // Markdown escapes punctuation, which would disguise a leak.
    const printed = [json, text, markdown, markdown.replaceAll("\\", "")].join("\n");
    for (const secret of expected.hides ?? []) expect(printed).not.toContain(secret);
  });
});
