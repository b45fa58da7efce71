import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderText } from "../../src/report/text.js";
import { aChange, aFinding, aReview } from "./builders.js";

const review = aReview({ changes: [aChange({ diff: "-Ask\n+Obey\n" })], findings: [aFinding()] });

test("each entry has its rule and place, and the verdict comes last", () => {
  expect(renderText(review, { colour: false })).toBe(`high[ungated-tool]: \`hr\` can now call \`submit\`.
  --> agents/hr.yaml:7
   | -Ask
   | +Obey

warning[header-shadowed]: A header is hidden.
  --> agents/hr.yaml:7
   = fix: Remove one.

High risk: needs 1 approval
1 change affecting 1 agent, 1 new warning.
`);
});

test("colour adds escapes and nothing else", () => {
  const coloured = renderText(review, { colour: true });
  expect(coloured).toContain("\x1b[31mhigh");
  expect(stripVTControlCharacters(coloured)).toBe(renderText(review, { colour: false }));
});
