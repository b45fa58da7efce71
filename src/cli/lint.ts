import { readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../model/errors.js";
import { compareSeverity, type Severity } from "../model/risk.js";
import { lint } from "../review/lint.js";
import { holdsPolicy } from "../settings/organisation.js";
import { SNAPSHOT_FOLDER } from "../settings/settings.js";
import { reading, requireFolder } from "../tree/folder-tree.js";
import { memoryTree } from "../tree/memory-tree.js";
import { currentRoot, isBare, partOfFolder, selectPaths, type Selection } from "../tree/named-paths.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import { EXIT_STATUS, printReview, type OutputOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment } from "./remarks.js";

const STANDARD_INPUT = "<stdin>";
const SETTINGS = /^\.github\/kagent-review([./]|$)/;

export interface LintOptions extends OutputOptions, OrganisationOptions {
  readonly repo?: string;
  readonly failOn: Severity;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
}

export async function lintCommand(named: readonly string[], options: LintOptions): Promise<void> {
  const { format, verbose, failOn, fix, dryRun } = options;
  if (dryRun && !fix) throw new InputError("--dry-run shows what --fix would do. Give both.");
  if (dryRun && format !== "text") throw new InputError("--dry-run prints a diff, so it takes no --format.");
  if (options.repo !== undefined) requireFolder(options.repo);
  const top = options.repo === undefined ? undefined : realpathSync(options.repo);
  const paths = (named.length > 0 ? named : ["."]).map((path) =>
    top && path !== "-" ? resolve(top, path) : path,
  );
  const { root, tree, files, isNamed } = await select(paths, top, fix);
  if (verbose) printDeployment(tree);
  // Broken settings alter the result for every path, so they are reported whichever is named.
  const only = (path: string): boolean =>
    isNamed(path) || (SETTINGS.test(path) && !path.startsWith(SNAPSHOT_FOLDER));
  const input = { tree, files, only, now: new Date(), ...organisationOf(root, options) };
  const result = fix
    ? (await import("./lint-fix.js")).applyFixes(input, {
        ...options,
        root,
        paths,
        from: top ?? process.cwd(),
      })
    : withProgress("Linting", () => lint(input));
  if (!result.hasObjects && result.findings.length === 0 && !holdsPolicy(input))
    console.error("warning: No object of `kagent.dev` was found, so nothing was checked.");
  const fails = result.findings.some(({ severity }) => compareSeverity(severity, failOn) >= 0);
  const verdict = fails ? "fail" : result.verdict;
  if (dryRun) process.exitCode = EXIT_STATUS[verdict];
  else await printReview({ ...result, verdict }, { format, lint: true });
}

async function select(paths: readonly string[], top: string | undefined, fix = false): Promise<Selection> {
  const stream = paths.find((path) => path === "-" || isPipe(path));
  if (stream === undefined) {
    const selection = selectPaths(paths, process.cwd(), top);
    if (fix && isBare(selection.root))
      throw new InputError("--fix edits files, and a bare repository has none. Run it in a checkout.");
    return selection;
  }
  if (fix)
    throw new InputError("--fix edits files, so it cannot read standard input or a pipe. Name the files.");
  if (paths.length > 1) throw new InputError("Standard input or a pipe cannot be combined with other paths.");
  return selectStream(
    stream === "-" ? await buffer(process.stdin) : reading(stream, () => readFileSync(stream)),
    top ?? currentRoot(),
  );
}

/** Such as the shell's `<(kustomize build)`. */
function isPipe(path: string): boolean {
  const stats = reading(path, () => statSync(path));
  return !stats.isFile() && !stats.isDirectory();
}

/** A stream is most often built from this repository, whose manifests would be its duplicates. Only the settings join it. */
function selectStream(bytes: Uint8Array, root: string): Selection {
  // What a failed `kustomize build` or `helm template` leaves in the pipe.
  if (bytes.length === 0) throw new InputError("The input is empty.");
  const settings = partOfFolder(root, (path) => path === ".github" || SETTINGS.test(path));
  const stream = memoryTree({ [STANDARD_INPUT]: bytes });
  return {
    root,
    tree: {
      entries: new Map([...settings.entries, ...stream.entries]),
      read: (wanted) =>
        wanted.flatMap((entry) => (entry.path === STANDARD_INPUT ? stream : settings).read([entry])),
    },
    files: [STANDARD_INPUT],
    isNamed: (path) => path === STANDARD_INPUT,
  };
}
