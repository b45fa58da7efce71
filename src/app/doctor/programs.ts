import { spawnSync } from "node:child_process";
import semver from "semver";
import { findProgram } from "../../deploy/program.js";
import { fail, ok, warn, type Diagnosis } from "./diagnosis.js";

interface Need {
  readonly name: string;
  readonly args: readonly string[];
  readonly least: string;
  /** What goes unreviewed without it. A program with none is required. */
  readonly builds?: string;
}

const NEEDS: readonly Need[] = [
  { name: "git", args: ["version"], least: "2.38.0" },
  { name: "kustomize", args: ["version"], least: "5.0.0", builds: "patches, components and generators" },
  { name: "helm", args: ["version", "--short"], least: "3.16.0", builds: "charts in a repository" },
];

function examine({ name, args, least, builds }: Need): Diagnosis {
  const fix = `Put ${name} ${least} or newer on PATH.`;
  const path = findProgram(name);
  if (!path && builds) return warn(name, `not on PATH, so ${builds} cannot be built`, fix);
  if (!path) return fail(name, "not on PATH", fix);
  const { status, stdout } = spawnSync(path, args, { encoding: "utf8", timeout: 30_000 });
  if (status !== 0) return fail(name, `${path} does not run`, fix);
  const version = semver.coerce(stdout)?.version;
  if (!version) return warn(name, `${path} does not say its version`, fix);
  return semver.lt(version, least) ? fail(name, `${version} is too old`, fix) : ok(name, version);
}

export function examinePrograms(): Diagnosis[] {
  return NEEDS.map(examine);
}
