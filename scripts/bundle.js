// Bundles the command. Node takes longer to find and load a thousand small modules than a small review takes.
import { readFileSync, rmSync } from "node:fs";
import { build, transform } from "esbuild";
import { readData, ruleIds } from "../dist/catalogue/data.js";

/** Only the App and `pr` load these, and some start threads or read files of their own. */
const LEFT_OUT = ["@octokit/*", "bullmq", "ioredis", "piscina", "probot", "prom-client", "raw-body"];
const CATALOGUES = ["catalogue/chart", "catalogue/fields", "catalogue/tools"];

/** Puts the YAML under rules/ into the bundle as JSON. */
const inlineData = {
  name: "inline-data",
  setup({ onLoad }) {
    const data = [...ruleIds(), ...CATALOGUES].map((name) => [name, JSON.stringify(readData(name))]);
    const contents = `
      const DATA = ${JSON.stringify(Object.fromEntries(data))};
      export const readData = (name) => JSON.parse(DATA[name]);
      export const ruleIds = () => ${JSON.stringify(ruleIds())};`;
    onLoad({ filter: /catalogue.data\.ts$/ }, () => ({ contents }));
  },
};

/** js-yaml makes its state with a spread, for which Node 20 makes new hidden classes each time. That doubles its time. */
const lowerSpread = {
  name: "lower-spread",
  setup({ onLoad }) {
    const options = { supported: { "object-rest-spread": false } };
    onLoad({ filter: /js-yaml\.mjs$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path), options)).code,
    }));
  },
};

// The output is as deep in the package as its sources, which find package.json and app.yml from where they are.
rmSync("dist/cli", { recursive: true, force: true });
await build({
  entryPoints: {
    main: "src/cli/main.ts",
    "engine-thread": "src/app/engine-thread.ts",
    "progress-thread": "src/cli/progress-thread.ts",
  },
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: LEFT_OUT,
  plugins: [inlineData, lowerSpread],
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  logLevel: "warning",
});
