import { delimiter } from "node:path";
import { onTestFinished, vi } from "vitest";
import { memoize } from "../../src/model/collections.js";
import { OPTIONAL } from "./installed.js";

const isInstalled = memoize((program) => OPTIONAL[program].isInstalled());

/** For `test.skipIf`: true when the program is missing. In CI nothing may be skipped, so it throws. */
export function needs(program) {
  if (isInstalled(program)) return false;
  if (process.env.CI) throw new Error(`CI is set and ${program} is missing. .ci/run installs it.`);
  return true;
}

/** Until the test ends. */
export function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Makes `helm` on PATH mean this one until the test ends. */
export function useHelm(program) {
  if (program === "helm3") setVariables({ PATH: [process.env.HELM3_BIN, process.env.PATH].join(delimiter) });
}
