import { spawnSync } from "node:child_process";

// Usage: npm run demo [-- [EXAMPLE] [FLAGS]]
const given = process.argv.slice(2);
const example = given[0] === undefined || given[0].startsWith("-") ? "leave-requests" : given.shift();
const args = ["diff", `examples/${example}/base`, `examples/${example}/head`, ...given];

// Each example needs approval, which is exit status 3. For a demonstration that is success, and npm should not complain.
const NEEDS_APPROVAL = 3;
console.error(`$ kagent-review ${args.join(" ")}\n`);
const { status } = spawnSync(process.execPath, ["dist/cli/main.js", ...args], { stdio: "inherit" });
process.exitCode = status === NEEDS_APPROVAL ? 0 : 1;
