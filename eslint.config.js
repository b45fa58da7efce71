import { readdirSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { noImportCircles } from "./scripts/no-import-circles.js";

// Data flows down this list once: a folder imports only from the folders before it.
const LAYERS = [
  "model",
  "catalogue",
  "tree",
  "manifests",
  "settings",
  "deploy",
  "cluster",
  "kagent",
  "compare",
  "describe",
  "policy",
  "fixes",
  "review",
  "queries",
  "report",
  "github",
  "gate",
  "app",
  "cli",
];

for (const entry of readdirSync(new URL("src", import.meta.url), { withFileTypes: true }))
  if (entry.isDirectory() && !LAYERS.includes(entry.name))
    throw new Error(`Give src/${entry.name} its place in LAYERS, in eslint.config.js.`);

const importOrder = LAYERS.map((layer, index) => {
  const later = [...LAYERS.slice(index + 1).map((name) => `${name}\\x2f`), "index\\.js$"];
  const refused = [
    { regex: `^(\\.\\.\\x2f)+(${later.join("|")})`, message: `${layer}/ comes before what it imports here.` },
  ];
  if (layer !== "app") refused.push({ regex: "^probot($|\\x2f)", message: "Probot stays inside app/." });
  // Unlike `no-restricted-imports`, this sees `import()` too. A selector cannot hold a plain slash.
  const selectors = refused.map(({ regex, message }) => ({ selector: `[source.value=/${regex}/]`, message }));
  return { files: [`src/${layer}/**`], rules: { "no-restricted-syntax": ["error", ...selectors] } };
});

export default defineConfig(
  globalIgnores(["dist", ".cache"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { "no-import-circles": noImportCircles } } },
    rules: {
      "local/no-import-circles": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  importOrder,
);
