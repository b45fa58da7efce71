import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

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
  "capabilities",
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

const importOrder = LAYERS.map((layer, index) => {
  const later = LAYERS.slice(index + 1).join("|");
  const patterns = [];
  if (later)
    patterns.push({ regex: `^(\\.\\./)+(${later})/`, message: `${layer}/ comes before that folder.` });
  if (layer !== "app") patterns.push({ regex: "^probot($|/)", message: "Probot stays inside app/." });
  return { files: [`src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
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
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  importOrder,
);
