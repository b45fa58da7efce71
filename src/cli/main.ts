#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runPrecompiled } from "./precompiled.js";

/** The other commands need libraries that only `import` can load, or gain nothing from a quick start. */
const PRECOMPILED_COMMANDS = ["diff", "lint", "agents", "rules", "replay", "init"];

if (PRECOMPILED_COMMANDS.includes(process.argv[2] ?? "")) {
  runPrecompiled();
  // These end before inlining repays its compile time. It is set last, as V8 refuses bytecode made under other flags.
  setFlagsFromString("--no-turbo-inlining");
} else await import("./program.js");
