import { spawnSync } from "node:child_process";
import { accessSync, constants, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { parseYaml } from "../manifests/parse.js";
import { fingerprint } from "../model/hash.js";
import { enforceLimit, LIMITS, pastLimit } from "../model/limits.js";
import type { Place, Problem } from "../model/problem.js";
import { code, type Prose } from "../model/prose.js";
import { valueAt } from "../model/values.js";
import { makeScratch } from "../tree/scratch.js";
import { decode, type Entry } from "../tree/tree.js";
import { gap, type Site } from "./built.js";
import type { Rendered } from "./cache.js";
import type { Layout } from "./layout.js";

// kustomize and helm read untrusted input. They get a scratch copy with no links, no environment and no PATH.

export interface Job {
  readonly program: "kustomize" | "helm";
  /** Paths are relative to the scratch folder. */
  readonly args: readonly string[];
  /** Files of the tree, by their path in the scratch folder. */
  readonly copied: ReadonlyMap<string, Entry>;
  /** Text of our own. It is written last, so no copied file can take its place. */
  readonly written: ReadonlyMap<string, string>;
  /** Tells apart runs of the same input. */
  readonly attempt?: number;
}

export interface Failure {
  readonly cause: Prose;
  readonly fix: Prose;
  readonly pastLimit?: boolean;
}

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

function fill(scratch: string, { layout }: Site, { copied, written }: Job): void {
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
  const line = /^Error: (.*)/m.exec(stderr)?.[1] ?? "it stopped with no message";
  return line.replaceAll(`${scratch}/`, "").replace(/(\{"|map\[|\\n|\[patch: |`).*/, "…");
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

function execute(path: string, scratch: string, { program, args }: Job): string | Failure {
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
  if (limit) return { cause: pastLimit(limit, "it").slice(0, -1), fix: "Make it smaller.", pastLimit: true };
  if (error) throw error;
  return status === 0
    ? decode(stdout)
    : {
        cause: `${program} says ${code(complaint(decode(stderr), scratch))}`,
        fix: `Run ${code(program)} on it, and mend what it reports.`,
      };
}

/** A failure may pass, so it is remembered only for as long as its tree is being looked at. */
const failures = new WeakMap<Layout, Map<string, Failure>>();

/** Runs a program, or remembers what it gave for the same input. */
export function runProgram(site: Site, job: Job): Rendered | Failure {
  const path = findProgram(job.program);
  if (!path)
    return {
      cause: `${code(job.program)} is not installed`,
      fix: `Put ${code(job.program)} on the PATH where this review runs.`,
    };
  const key = fingerprint([
    path,
    job.args,
    job.attempt,
    [...job.copied].map(([name, { id }]) => [name, id]),
    [...job.written],
  ]);
  if (site.rehearsal) {
    site.rehearsal.skip(site.layout, key, job);
    return { cause: "it was not tried", fix: "" };
  }
  const known = site.cache.rendered.get(key);
  if (known) return known;
  const failed = failures.get(site.layout) ?? new Map<string, Failure>();
  failures.set(site.layout, failed);
  const result = failed.get(key) ?? runAnew(site, job, path, key);
  if ("cause" in result) failed.set(key, result);
  return result;
}

function runAnew(site: Site, job: Job, path: string, key: string): Rendered | Failure {
  const scratch = makeScratch();
  try {
    fill(scratch, site, job);
    const output = execute(path, scratch, job);
    if (typeof output !== "string") return output;
    const rendered = parseOutput(output);
    const [fault] = rendered.problems;
    if (fault)
      return {
        cause: `its output cannot be read: ${fault.cause}`,
        fix: "Mend the YAML that it makes.",
        pastLimit: fault.pastLimit,
      };
    site.cache.rendered.set(key, rendered, { size: output.length + 100 });
    return rendered;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function failureProblem(
  source: string,
  at: Place,
  { cause, fix, pastLimit: tooLarge }: Failure,
  revision: unknown,
): Problem {
  const problem = gap(
    `${source || "."} build`,
    at,
    `${code(source || ".")} could not be built: ${cause}.`,
    fix,
    revision,
  );
  return tooLarge ? { ...problem, rule: "yaml", key: `${problem.key} ${problem.revision ?? ""}` } : problem;
}
