import { readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError } from "../model/errors.js";
import { lint } from "../review/lint.js";
import { SNAPSHOT_FOLDER } from "../settings/settings.js";
import { reading } from "../tree/folder-tree.js";
import { memoryTree } from "../tree/memory-tree.js";
import { currentRoot, partOfFolder, selectPaths, type Selection } from "../tree/named-paths.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import { printReview, type OutputOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment } from "./remarks.js";

const STANDARD_INPUT = "<stdin>";
const SETTINGS = /^\.github\/kagent-review([./]|$)/;

export type LintOptions = OutputOptions & OrganisationOptions;

export async function lintCommand(paths: readonly string[], options: LintOptions): Promise<void> {
  const { format, verbose } = options;
  const { root, tree, files, isNamed } = await select(paths.length > 0 ? paths : ["."]);
  if (verbose) printDeployment(tree);
  // Broken settings alter the result for every path, so they are reported whichever is named.
  const only = (path: string): boolean =>
    isNamed(path) || (SETTINGS.test(path) && !path.startsWith(SNAPSHOT_FOLDER));
  const result = withProgress("Linting", () =>
    lint({ tree, files, only, now: new Date(), ...organisationOf(root, options) }),
  );
  if (!result.hasObjects && result.findings.length === 0)
    console.error("warning: No object of `kagent.dev` was found, so nothing was checked.");
  await printReview(result, { format, lint: true });
}

async function select(paths: readonly string[]): Promise<Selection> {
  const stream = paths.find((path) => path === "-" || isPipe(path));
  if (stream === undefined) return selectPaths(paths, process.cwd());
  if (paths.length > 1) throw new InputError("Standard input or a pipe cannot be combined with other paths.");
  return selectStream(
    stream === "-" ? await buffer(process.stdin) : reading(stream, () => readFileSync(stream)),
  );
}

/** Such as the shell's `<(kustomize build)`. */
function isPipe(path: string): boolean {
  const stats = reading(path, () => statSync(path));
  return !stats.isFile() && !stats.isDirectory();
}

/** A stream is most often built from this repository, whose manifests would be its duplicates. Only the settings join it. */
function selectStream(bytes: Uint8Array): Selection {
  // What a failed `kustomize build` or `helm template` leaves in the pipe.
  if (bytes.length === 0) throw new InputError("The input is empty.");
  const settings = partOfFolder(currentRoot(), (path) => path === ".github" || SETTINGS.test(path));
  const stream = memoryTree({ [STANDARD_INPUT]: bytes });
  return {
    root: currentRoot(),
    tree: {
      entries: new Map([...settings.entries, ...stream.entries]),
      read: (wanted) =>
        wanted.flatMap((entry) => (entry.path === STANDARD_INPUT ? stream : settings).read([entry])),
    },
    files: [STANDARD_INPUT],
    isNamed: (path) => path === STANDARD_INPUT,
  };
}
