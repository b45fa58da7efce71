import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

// Compiling the engine is a quarter of a small review, and Node 20 keeps no compiled code. So the build keeps it.

const SOURCE = new URL("../bundle/program.cjs", import.meta.url);

/** Bytecode suits only the Node that made it. Any other finds none, and compiles as usual. */
export const BYTECODE = new URL(`program-${process.version}-${process.platform}-${process.arch}.bin`, SOURCE);

/** Runs start.ts, which the build has made into one function. */
export function runPrecompiled(): Script {
  const script = new Script(readFileSync(SOURCE, "latin1"), {
    filename: fileURLToPath(SOURCE),
    cachedData: existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined,
  });
  const run = script.runInThisContext() as (require: NodeJS.Require, moduleUrl: string) => void;
  run(createRequire(SOURCE), SOURCE.href);
  return script;
}
