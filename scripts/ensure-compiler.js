// For `npm install --global GIT_URL`, npm builds its clone without installing the clone's devDependencies.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const { npm_config_global: isGlobal, npm_config_install_links: copies, npm_execpath: npm } = process.env;

if (!existsSync("node_modules/typescript")) {
  // npm would link the command to its clone, and then delete the clone.
  if (isGlobal && !copies) {
    console.error("To install kagent-review globally from its source, add --install-links.");
    process.exit(1);
  }
  const args = ["ci", "--global=false", "--prefix=.", "--include=dev", "--ignore-scripts", "--no-audit"];
  execFileSync(process.execPath, [npm, ...args], { stdio: "inherit" });
}
