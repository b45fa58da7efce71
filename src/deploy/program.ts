import { spawnSync } from "node:child_process";
import { accessSync, constants, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { parseYaml } from "../manifests/parse.js";
import type { BuildFailure, FailureFacts } from "../model/causes/deploy.js";
import { fingerprint } from "../model/hash.js";
import { enforceLimit, LIMITS } from "../model/limits.js";
import type { Place, Problem } from "../model/problem.js";
import { valueAt } from "../model/values.js";
import { makeScratch } from "../tree/scratch.js";
import { decode } from "../tree/tree.js";
import { notAnalysed } from "./built.js";
import type { Layout } from "./layout.js";
import type { Job, Rendered, Workspace } from "./workspace.js";

// kustomize and helm read untrusted input. They get a scratch copy with no links, no environment and no PATH.

export function findProgram(name: string): string | undefined {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, name));
  return candidates.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

function fill(scratch: string, { layout }: Workspace, { copied, written }: Job): void {
  const entries = [...copied.values()];
  enforceLimit(
    "manifest total",
    entries.reduce((total, { size }) => total + size, 0),
    "The input of one build",
  );
  const contents = layout.tree.read(entries);
  for (const [path, content] of [
    ...[...copied.keys()].map((each, index) => [each, contents[index] ?? ""] as const),
    ...written,
  ]) {
    const target = resolve(scratch, path);
    // A crafted git tree can have an entry named `..`.
    if (!target.startsWith(scratch + sep)) continue;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
}

/** Both programs quote their input in errors, and it may hold a Secret. */
function complaint(stderr: string, scratch: string): string {
  // Helm 4 gives the place first, and below it each call down to the cause. Go's YAML reader lists its causes below.
  const [, first = "", more = ""] = /^Error: (.*)((?:\n.+)*)/m.exec(stderr) ?? [];
  const whole = /^\s*(executing |line \d+: )/.test(more) ? first + more.replace(/\n */g, " ") : first;
  const line = whole.replaceAll("map[string]interface {}(nil): ", "");
  // In a chart's own message, backticks mark the names of values.
  const quoted = line.startsWith("execution error at")
    ? /(\{"|map\[|\\n).*/
    : /(\{"|map\[|\\n|\[patch: |`).*/;
  return line.replaceAll(`${scratch}/`, "").replace(quoted, "…");
}

function parseOutput(output: string): Rendered {
  const chunks = output.split(/^---[ \t]*\r?\n/m);
  const parsed = chunks.map(parseYaml);
  return {
    documents: parsed.flatMap(({ documents }, index) =>
      documents.map((document) => ({ ...document, index })),
    ),
    problems: parsed.flatMap(({ problems }) => problems),
    // A template can print such a line too, but not before Helm's own.
    sources: chunks.map((chunk) => /^# Source: (.*)/.exec(chunk)?.[1] ?? ""),
  };
}

function execute(path: string, scratch: string, { program, args }: Job): string | BuildFailure {
  // Where util-linux is installed, memory is capped too. Otherwise the time limit bounds it.
  const prlimit = findProgram("prlimit");
  const [command, ...rest] = [
    ...(prlimit ? [prlimit, `--data=${LIMITS["build memory"].most}`, "--core=0"] : []),
    path,
    ...args,
  ];
  const { error, status, stdout, stderr } = spawnSync(command ?? path, rest, {
    cwd: scratch,
    env: { HOME: join(scratch, "home"), PATH: "" },
    timeout: LIMITS["build time"].most,
    maxBuffer: LIMITS["template output"].most,
    killSignal: "SIGKILL",
  });
  const stopped = valueAt(error, "code");
  const starved = status !== 0 && /^(fatal error|runtime): .*(out of|allocate) memory/m.test(String(stderr));
  const limit =
    stopped === "ETIMEDOUT"
      ? "build time"
      : stopped === "ENOBUFS"
        ? "template output"
        : starved
          ? "build memory"
          : undefined;
  if (limit) return { reason: "past-limit", limit };
  if (error) throw error;
  return status === 0
    ? decode(stdout)
    : { reason: "refused", program, error: complaint(decode(stderr), scratch) };
}

/** A failure may pass, so it is remembered only for as long as its tree is being looked at. */
const failures = new WeakMap<Layout, Map<string, BuildFailure>>();

/** Runs a program, or remembers what it gave for the same input. */
export function runProgram(workspace: Workspace, job: Job): Rendered | BuildFailure {
  const path = findProgram(job.program);
  if (!path) return { reason: "not-installed", program: job.program };
  const key = fingerprint([
    path,
    job.args,
    job.attempt,
    [...job.copied].map(([name, { id }]) => [name, id]),
    [...job.written],
  ]);
  if (workspace.dryRun) {
    workspace.dryRun.skip(workspace.layout, key, job);
    return { reason: "dry-run" };
  }
  const known = workspace.cache.rendered.get(key);
  if (known) return known;
  const failed = failures.get(workspace.layout) ?? new Map<string, BuildFailure>();
  failures.set(workspace.layout, failed);
  const result = failed.get(key) ?? runAnew(workspace, job, path, key);
  if ("reason" in result) failed.set(key, result);
  return result;
}

function runAnew(workspace: Workspace, job: Job, path: string, key: string): Rendered | BuildFailure {
  const scratch = makeScratch();
  try {
    fill(scratch, workspace, job);
    const output = execute(path, scratch, job);
    if (typeof output !== "string") return output;
    const rendered = parseOutput(output);
    const [problem] = rendered.problems;
    if (problem) return { reason: "unreadable-output", error: problem.cause, pastLimit: problem.pastLimit };
    workspace.cache.rendered.set(key, rendered, { size: output.length + 100 });
    return rendered;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function failureProblem(
  source: string,
  at: Place,
  failure: BuildFailure,
  revision: unknown,
  facts: FailureFacts = {},
): Problem {
  const problem = notAnalysed(
    `${facts.template ?? (source || ".")} build`,
    at,
    { type: "build-failed", folder: source, failure, ...facts },
    revision,
  );
  const tooLarge =
    failure.reason === "past-limit" || (failure.reason === "unreadable-output" && failure.pastLimit);
  return tooLarge ? { ...problem, rule: "yaml", key: `${problem.key} ${problem.revision ?? ""}` } : problem;
}
