// Bundles the command. Node takes longer to find and load a thousand small modules than a small review takes.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import typescript from "typescript";
import { builtInRules } from "../dist/catalogue/built-in-rules.js";
import { readData } from "../dist/catalogue/data.js";
import { memoize } from "../dist/model/collections.js";
import { parseCel } from "../dist/policy/cel-syntax.js";

/** Only the App and `pr` load these, and some start threads or read files of their own. */
const LEFT_OUT = [
  "@octokit/*",
  "bullmq",
  "ioredis",
  "piscina",
  "probot",
  "prom-client",
  "raw-body",
  "undici",
];
const CATALOGUES = readdirSync("rules/catalogue").map((file) => `catalogue/${file.replace(/\.yaml$/, "")}`);

/** Puts the YAML under rules/ into the bundle as JSON, with the rules already checked. */
const inlineData = {
  name: "inline-data",
  setup({ onLoad }) {
    const data = CATALOGUES.map((name) => [name, JSON.stringify(readData(name))]);
    onLoad({ filter: /catalogue.data\.ts$/ }, () => ({
      contents: `
        const DATA = ${JSON.stringify(Object.fromEntries(data))};
        export const readData = (name) => JSON.parse(DATA[name]);`,
    }));
    onLoad({ filter: /catalogue.built-in-rules\.ts$/ }, () => ({
      contents: `
        let rules;
        export const builtInRules = () => (rules ??= JSON.parse(${JSON.stringify(JSON.stringify(builtInRules()))}));`,
    }));
  },
};

/** Parses the built-in conditions now. Their trees hold big integers, which JSON lacks. */
const inlineConditions = {
  name: "inline-conditions",
  setup({ onLoad }) {
    const conditions = builtInRules().flatMap(({ when }) => when ?? []);
    const tagged = (_key, value) => (typeof value === "bigint" ? { bigint: String(value) } : value);
    const trees = JSON.stringify(
      conditions.map((source) => [source, parseCel(source)]),
      tagged,
    );
    const contents = `
      import { parse } from "@bufbuild/cel";
      const TREES = new Map(${trees.replace(/\{"bigint":"(-?\d+)"\}/g, "$1n")});
      export const parseCel = (source) => TREES.get(source) ?? parse(source).expr;`;
    onLoad({ filter: /policy.cel-syntax\.ts$/ }, () => ({ contents, resolveDir: "." }));
  },
};

const lowered = memoize((path) =>
  typescript.transpile(readFileSync(path, "utf8"), { target: "es2017", module: "esnext" }),
);

/** js-yaml makes its state with a spread, for which Node 20 makes new hidden classes each time. That doubles its time. */
const lowerSpread = {
  name: "lower-spread",
  setup({ onLoad }) {
    onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({ contents: lowered(path) }));
  },
};

const programInBundle = {
  name: "program-in-bundle",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/start\.js$/ }, () => ({ path: "../bundle/program.js", external: true }));
  },
};

// The output is as deep in the package as its sources, which find package.json and app.yml from where they are.
const COMMON = {
  bundle: true,
  // Names stay, for stack traces.
  minifyWhitespace: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: LEFT_OUT,
  plugins: [inlineData, inlineConditions, lowerSpread],
  logLevel: "warning",
};

rmSync("dist/cli", { recursive: true, force: true });
await build({
  ...COMMON,
  entryPoints: {
    program: "src/cli/start.ts",
    precompiled: "src/cli/precompiled.ts",
    "engine-thread": "src/app/engine-thread.ts",
    "progress-thread": "src/cli/progress-thread.ts",
  },
  outdir: "dist/bundle",
  format: "esm",
  splitting: true,
  // write-file-atomic hashes it into the names of its temporary files.
  define: { __filename: "import.meta.url" },
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
});
// The entry is CommonJS, which Node starts sooner than a module.
await build({
  ...COMMON,
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  format: "cjs",
  plugins: [programInBundle],
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
await build({
  ...COMMON,
  entryPoints: ["src/cli/start.ts"],
  outfile: "dist/bundle/program.cjs",
  format: "cjs",
  external: [...LEFT_OUT, "./pr.js", "./serve.js", "./setup.js", "./doctor.js"],
  define: { "import.meta.url": "moduleUrl", __filename: "moduleUrl" },
  banner: { js: '(function (require, moduleUrl) { "use strict";' },
  footer: { js: "})" },
});
// esbuild escapes all but regular expressions. One wide character makes V8 keep the whole source at two bytes each.
writeFileSync(
  "dist/bundle/program.cjs",
  readFileSync("dist/bundle/program.cjs", "utf8").replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  ),
);
execFileSync(process.execPath, [
  "scripts/precompile.js",
  "diff",
  "examples/leave-requests/base",
  "examples/leave-requests/head",
]);
