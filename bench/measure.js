import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { git, writeCommit } from "../test/support/github/git.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const POLICY = fileURLToPath(new URL("one-rule", import.meta.url));
const PRINT_PEAK = 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

// With it, Node reads certificates at each start, which takes about 50 ms.
delete process.env.NODE_EXTRA_CA_CERTS;

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function timed(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** A repository with `files` on `main`, and with `edit` on the branch `change`, which is checked out. */
export function repository(directory, files, edit) {
  mkdirSync(directory);
  git(directory, ["init", "--quiet", "--initial-branch=main"]);
  const base = writeCommit(directory, "main", undefined, files);
  const head = writeCommit(directory, "change", base, edit);
  git(directory, ["checkout", "--quiet", "--force", "change"]);
  return { directory, base, head };
}

/** A run that ends in any other way than expected measures nothing, so it throws. */
function run({ directory }, program, args, expectedStatus, env = process.env) {
  const result = spawnSync(program, args, { cwd: directory, env, encoding: "utf8", maxBuffer: Infinity });
  if (result.error?.code === "ENOENT") throw new Error(`Put ${program} on PATH.`);
  if (result.status !== expectedStatus)
    throw new Error(`${program} exited with ${result.status}: ${result.stderr}`);
  return result;
}

export function conftest(target) {
  return run(target, "conftest", ["test", "--policy", POLICY, "--ignore", "\\.git", "."], 0);
}

export function diff(target, { args = [], nodeArgs = [], status = 3, env } = {}) {
  const command = [...nodeArgs, MAIN, "diff", "--base", "main", "--head", "change", ...args];
  return run(target, process.execPath, command, status, env);
}

/** The time and the peak memory of one `diff`. */
export function cost(target, args) {
  const nodeArgs = ["--import", `data:text/javascript,${PRINT_PEAK}`];
  const started = performance.now();
  const { stderr } = diff(target, { args, nodeArgs });
  return { milliseconds: performance.now() - started, megabytes: Number(stderr) / 1024 };
}

/** What each case measures in each round. They take turns, so that a slow spell hits neighbours alike. */
export function inTurns(cases, runs) {
  const entries = Object.entries(cases);
  const rounds = Array.from({ length: runs }, () => entries.map(([, measure]) => measure()));
  return Object.fromEntries(entries.map(([name], index) => [name, rounds.map((round) => round[index])]));
}
