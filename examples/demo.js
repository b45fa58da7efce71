import { spawnSync } from "node:child_process";

// The example needs approval, which is exit status 3. For a demonstration that is success, and npm should not complain.
const NEEDS_APPROVAL = 3;
const args = [
  "diff",
  "examples/leave-requests/base",
  "examples/leave-requests/head",
  ...process.argv.slice(2),
];

console.error(`$ kagent-review ${args.join(" ")}\n`);
const { status } = spawnSync(process.execPath, ["dist/cli/main.js", ...args], { stdio: "inherit" });
process.exitCode = status === NEEDS_APPROVAL ? 0 : 1;
