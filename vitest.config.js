import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { isBuilt } from "./scripts/build-stamp.js";
import { builtModules } from "./test/support/built-modules.js";
import { memoryFolder } from "./test/support/memory-folder.js";
import { BusyCores } from "./test/support/sequencer.js";
import { SkipReporter } from "./test/support/skip-reporter.js";

const files = readdirSync(join(import.meta.dirname, "test"), { recursive: true })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);
const mocking = files.filter((file) =>
  /\bvi\.(mock|doMock)\(/.test(readFileSync(join(import.meta.dirname, file), "utf8")),
);

// Node cannot load a module again, so a run that watches stays with the source, as does one with a stale build.
const useBuild = process.argv[2] === "run" && isBuilt(import.meta.dirname);
const { plugins, server } = useBuild ? builtModules(import.meta.dirname) : {};

// Each Node that starts would parse these certificates, and tests reach loopback only.
delete process.env.NODE_EXTRA_CA_CERTS;
// Starting git copies a worker's page tables, which glibc's arena for each thread would swell.
process.env.MALLOC_ARENA_MAX = "1";
// Tests write thousands of small repositories, which git syncs to disk.
process.env.TMPDIR ??= memoryFolder() ?? tmpdir();

const common = {
  // Every core is busy, so V8's helper threads only add work, and tests end before inlining repays its compile time.
  execArgv: [
    "--no-turbo-inlining",
    "--no-turbo-inline-array-builtins",
    "--single-threaded-gc",
    "--no-flush-bytecode",
  ],
  setupFiles: ["test/support/loopback-only.ts"],
  // Only to end a test that hangs. A busy machine must not reach it.
  testTimeout: 600_000,
  hookTimeout: 600_000,
  unstubEnvs: true,
  restoreMocks: true,
};

// For the same reason, tests that start processes get workers of their own, with small heaps.
const SPAWNING = "test/{app,cli,deploy,docs,e2e,gate,github,tree}/**/*.test.ts";
const LARGE_HEAP = [
  ...common.execArgv,
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--initial-old-space-size=512",
];
const sharing = (test) => ({ plugins, test: { ...common, server, isolate: false, ...test } });

export default defineConfig({
  test: {
    reporters: ["default", new SkipReporter()],
    sequence: { sequencer: BusyCores },
    // Vitest would leave a core idle, and many tests wait for another process.
    maxWorkers: availableParallelism() + 1,
    // Loading the source takes longer than most files' tests, so only files that replace parts of it load it anew.
    projects: [
      sharing({ name: "processes", include: [SPAWNING], exclude: mocking }),
      sharing({ name: "engine", include: files, exclude: [SPAWNING, ...mocking], execArgv: LARGE_HEAP }),
      { test: { ...common, name: "isolated", include: mocking, execArgv: LARGE_HEAP } },
    ],
  },
});
