// Runs the command that the arguments name, and saves the bytecode of every function that it called.
import { writeFileSync } from "node:fs";
import v8 from "node:v8";
import { BYTECODE, runPrecompiled } from "../dist/bundle/precompiled.js";

const EXIT_NEEDS_APPROVAL = 3;
// Bytecode suits only a process with the same flags, and `diff` would change them.
v8.setFlagsFromString = () => undefined;
const script = runPrecompiled();

process.on("exit", (status) => {
  writeFileSync(BYTECODE, script.createCachedData());
  if (status === EXIT_NEEDS_APPROVAL) process.exitCode = 0;
});
