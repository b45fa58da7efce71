import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.js";

const files = readdirSync(join(import.meta.dirname, "test"), { recursive: true })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);
const mocking = files.filter((file) =>
  /\bvi\.(mock|doMock|spyOn)\(/.test(readFileSync(join(import.meta.dirname, file), "utf8")),
);

const common = {
  setupFiles: ["test/support/loopback-only.ts"],
  // Only to end a test that hangs. A busy machine must not reach it.
  testTimeout: 600_000,
  hookTimeout: 600_000,
  unstubEnvs: true,
};

export default defineConfig({
  test: {
    reporters: ["default", new SkipReporter()],
    // Vitest would leave a core idle, and many tests wait for another process.
    maxWorkers: availableParallelism() + 1,
    // Loading the source takes longer than most files' tests, so only files that replace parts of it load it anew.
    projects: [
      {
        test: { ...common, name: "shared", include: ["test/**/*.test.ts"], exclude: mocking, isolate: false },
      },
      { test: { ...common, name: "isolated", include: mocking } },
    ],
  },
});
