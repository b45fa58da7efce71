import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findings } from "../../../support/manifests.js";

const read = (file) => readFileSync(new URL(`../../../fixtures/admission/${file}`, import.meta.url));
const verdicts = String(read("verdicts.jsonl"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(verdicts)("agrees with the API server on $file", ({ file, accepted }) => {
  const refusals = findings({ [file]: read(file) })
    .filter(({ rule, severity }) => ["schema", "yaml"].includes(rule) && severity === "error")
    .map(({ message }) => message);
  if (accepted) expect(refusals).toEqual([]);
  else expect(refusals).not.toEqual([]);
});
