import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

/**
 * Project settings under which an import from src/ gives the module in dist/, which Node loads by itself.
 * Vitest's own loader transforms each module, and puts a getter before every imported name.
 */
export function builtModules(root) {
  const plugin = {
    name: "built-modules",
    enforce: "pre",
    resolveId(id, importer) {
      if (!importer || !id.startsWith(".")) return;
      const [top, ...rest] = relative(root, resolve(dirname(importer), id)).split(sep);
      const built = join(root, "dist", ...rest);
      // The commands are bundled, so dist/cli holds no modules.
      if (top === "src" && rest[0] !== "cli" && existsSync(built)) return built;
    },
  };
  return { plugins: [plugin], server: { deps: { external: [/\/dist\//] } } };
}
