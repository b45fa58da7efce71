#!/usr/bin/env node
import { runPrecompiled } from "./precompiled.js";

/** The other commands need libraries that only `import` can load, or gain nothing from a quick start. */
const PRECOMPILED_COMMANDS = ["diff", "lint", "agents", "tools", "rules", "settings", "replay", "init"];

if (PRECOMPILED_COMMANDS.includes(process.argv[2] ?? "")) runPrecompiled();
else void import("./start.js");
