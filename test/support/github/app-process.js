import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../../dist/cli/main.js", import.meta.url));
const guard = readFileSync(new URL("../loopback-only.ts", import.meta.url), "utf8");

/** Runs the built `kagent-review serve`, and has the stand-in send its events there once it listens. */
export async function startAppProcess(github, env = {}, options = []) {
  const args = ["--import", `data:text/javascript,${encodeURIComponent(guard)}`, MAIN, "serve", ...options];
  const child = spawn(process.execPath, args, { env: { PATH: process.env.PATH, ...github.env, ...env } });
  const app = { child, output: "", exited: once(child, "close").then(([status]) => status) };
  child.stderr.on("data", (text) => (app.output += text));
  const listening = new Promise((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      app.output += `${line}\n`;
      if (!line.includes('"Listening"')) return;
      const { url, webhookUrl = github.webhookUrl } = JSON.parse(line);
      github.webhookUrl = webhookUrl;
      resolve((app.url = url));
    });
  });
  await Promise.race([listening, app.exited]);
  return app;
}
