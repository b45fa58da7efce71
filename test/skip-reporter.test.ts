import { expect, test } from "vitest";
import { setVariables } from "./support/programs.js";
import { SkipReporter } from "./support/skip-reporter.js";

function lastLines(skipped) {
  const lines = [];
  const reporter = new SkipReporter();
  reporter.onInit({ logger: { log: (text) => lines.push(text) } });
  reporter.onTestRunEnd([{ children: { allTests: () => Array(skipped).fill({}) } }]);
  return lines.join("\n");
}

test("a run that skips tests ends with what is missing and how to get it", () => {
  setVariables({ PATH: "", HELM3_BIN: "", GITHUB_OPENAPI: "description.json" });
  expect(lastLines(2)).toMatch(
    /^Skipped tests: 2.*\n.*kustomize: .*\n.*helm: .*\n.*\n.*redis-server: .*\n.*\.ci\/run/,
  );
  expect(lastLines(0)).toBe("");
});
