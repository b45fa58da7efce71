// Runs the command that the arguments name, and saves the bytecode of every function that it called.
import { writeFileSync } from "node:fs";
import { BYTECODE, runPrecompiled } from "../dist/cli/precompiled.js";

const EXIT_NEEDS_APPROVAL = 3;
const script = runPrecompiled();

process.on("exit", (status) => {
  writeFileSync(BYTECODE, script.createCachedData());
  if (status === EXIT_NEEDS_APPROVAL) process.exitCode = 0;
});
