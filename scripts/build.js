import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { buildIfStale } from "./build-stamp.js";

buildIfStale(process.cwd(), () => {
  // tsc leaves the output of a deleted source behind.
  rmSync("dist", { recursive: true, force: true });
  for (const script of ["node_modules/typescript/bin/tsc", "scripts/bundle.js"]) {
    const { status } = spawnSync(process.execPath, [script], { stdio: "inherit" });
    if (status !== 0) process.exit(status ?? 1);
  }
});
