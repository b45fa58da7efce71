// An ESLint rule. The usual plugin's `no-cycle` passes over imports of types, which tangle a design just as much.
import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import typescript from "typescript";

const scanned = new Map();

/** The source files that a file imports in any way, and where it names them. */
function importsOf(file, text = readFileSync(file, "utf8")) {
  if (scanned.get(file)?.text !== text) {
    const imports = typescript
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName, pos }) => ({
        target: resolve(dirname(file), fileName.replace(/\.js$/, ".ts")),
        pos,
      }));
    scanned.set(file, { text, imports });
  }
  return scanned.get(file).imports;
}

/** The shortest chain of imports from one file to another, through none that has been `seen`. */
function chainBetween(from, to, seen) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    if (seen.has(file) || !existsSync(file)) continue;
    for (const { target } of importsOf(file)) if (!chains.has(target)) chains.set(target, [...chain, target]);
  }
  for (const file of chains.keys()) seen.add(file);
  return undefined;
}

export const noImportCircles = {
  meta: { type: "problem", schema: [], messages: { circle: "These files import in a circle: {{files}}." } },
  create: ({ filename, sourceCode, cwd, report }) => ({
    Program() {
      const deadEnds = new Set();
      for (const { target, pos } of importsOf(filename, sourceCode.text)) {
        const chain = chainBetween(target, filename, deadEnds);
        if (!chain) continue;
        const files = [filename, ...chain].map((file) => relative(cwd, file)).join(" → ");
        report({ loc: sourceCode.getLocFromIndex(pos), messageId: "circle", data: { files } });
      }
    },
  }),
};
