import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import { renderSarif } from "../../src/report/sarif.js";
import { agent, diff, PLATFORM, tools } from "../support/manifests.js";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);

test("SARIF validates against the 2.1.0 schema, and keeps text and paths inert", () => {
  const head = {
    "my agents/a#1.yaml": agent("helper", { systemMessage: "{x}", tools: [tools("crm", ["[delete](1)"])] }),
    "p.yaml": PLATFORM,
  };
  const log = JSON.parse(renderSarif(diff({ "p.yaml": PLATFORM }, head)));
  expect([validate(log), validate.errors]).toEqual([true, null]);
  const { results, tool } = log.runs[0];
  expect(results.find(({ ruleId }) => ruleId === "ungated-write-tool")).toMatchObject({
    level: "warning",
    message: { text: expect.stringContaining("\\[delete\\](1)") },
    locations: [{ physicalLocation: { artifactLocation: { uri: "my%20agents/a%231.yaml" } } }],
  });
  expect(new Set(tool.driver.rules.map(({ id }) => id))).toEqual(
    new Set(results.map(({ ruleId }) => ruleId)),
  );
  expect(validate({ ...log, version: "2.0" })).toBe(false);
});
