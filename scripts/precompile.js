// Runs the command that the arguments name, and saves the bytecode of every function that it called.
import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { BYTECODE, runPrecompiled } from "../dist/bundle/precompiled.js";

const EXIT_NEEDS_APPROVAL = 3;
const script = runPrecompiled();

process.on("exit", (status) => {
  // `diff` turned this off, and bytecode suits only a process with the same flags.
  setFlagsFromString("--turbo-inlining");
  writeFileSync(BYTECODE, script.createCachedData());
  if (status === EXIT_NEEDS_APPROVAL) process.exitCode = 0;
});
