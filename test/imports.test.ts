import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({
  overrideConfig: typescript.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => /^(no-restricted-|local\/)/.test(ruleId),
});
const complaints = async (filePath, text) =>
  (await eslint.lintText(text, { filePath }))[0].messages.map(({ message }) => message);

const WAYS = [
  'import { a } from "FILE";',
  'import type { A } from "FILE";',
  'export * from "FILE";',
  'await import("FILE");',
  'type A = import("FILE").A;',
];

test.each(WAYS)("the linter refuses an upward %s", async (way) => {
  const importing = (file) => complaints("src/tree/new.ts", way.replace("FILE", file));
  expect(await importing("../gate/gate.js")).toEqual([expect.stringContaining("tree/ comes before")]);
  expect(await importing("../index.js")).toEqual([expect.stringContaining("tree/ comes before")]);
  expect(await importing("../model/errors.js")).toEqual([]);
});

test.each(WAYS)("the linter refuses a circle closed by %s", async (way) => {
  const importing = (file) => complaints("src/gate/gate.ts", way.replace("FILE", file));
  expect(await importing("./assess.js")).toEqual([
    expect.stringContaining("src/gate/gate.ts → src/gate/assess.ts → src/gate/gate.ts"),
  ]);
  expect(await importing("../model/errors.js")).toEqual([]);
});
