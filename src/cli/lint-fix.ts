import { lstatSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import type { Prose } from "../model/prose.js";
import type { Finding } from "../model/review.js";
import { lintHeadline } from "../report/headline.js";
import { plainText, visible, visibleLines } from "../report/plain.js";
import { fix } from "../review/fix.js";
import type { Linted, LintInput } from "../review/lint.js";
import { contains, workTreeAround } from "../tree/named-paths.js";
import { rewriteFiles, whyUnwritable, type Rewrite } from "../tree/rewrite.js";
import { decode } from "../tree/tree.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { withProgress } from "./progress.js";

interface FixOptions extends OrganisationOptions {
  /** The folder at the top of the tree. */
  readonly root: string;
  /** As they were named, from the folder `from`. */
  readonly paths: readonly string[];
  readonly from: string;
  readonly dryRun?: boolean;
}

/** Fixes the files, or prints the diff. It says what it did on standard error, and gives what remains. */
export function applyFixes(input: LintInput, options: FixOptions): Linted {
  const { root, dryRun } = options;
  const { rewrites, fixed, skipped, remaining } = withProgress("Fixing", () =>
    fix({ ...input, whyReadOnly: readOnlyFiles(options) }),
  );
  if (dryRun) for (const rewrite of rewrites) printDiff(rewrite);
  else rewriteFiles(root, rewrites);

  const say = (what: string, { location: { path, line }, rule }: Finding, text: Prose): void => {
    console.error(`${what} ${visible(path)}:${line} (${visible(rule)}): ${plainText(text)}`);
  };
  for (const finding of fixed) say(dryRun ? "would fix" : "fixed", finding, finding.message);
  for (const { finding, reason } of skipped) say("not fixed", finding, reason);
  const counts = `${counted(fixed.length, "finding")} in ${counted(rewrites.length, "file")}`;
  console.error(dryRun ? `Would fix ${counts}. After that: ${lintHeadline(remaining)}.` : `Fixed ${counts}.`);
  return remaining;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function readOnlyFiles({
  root,
  paths,
  from,
  policy,
  with: linked = [],
}: FixOptions): (path: string) => Prose | undefined {
  const named = paths.map((path) => resolve(from, path));
  const direct = named.filter((path) => !isThroughLink(path, from)).map((path) => realpathSync(path));
  // One list of checkouts serves every repository in it, so it may name this one.
  const checkouts = [policy, ...linked.map(({ folder }) => folder)]
    .flatMap((folder) => (folder === undefined ? [] : [resolve(folder)]))
    .filter((folder) => lstatSync(folder, { throwIfNoEntry: false }))
    .map((folder) => realpathSync(folder))
    .filter((folder) => folder !== root);
  return (path) => {
    const holdsIt = (folder: string): boolean => contains(folder, join(root, path));
    if (checkouts.some(holdsIt)) return "it is in a linked or policy checkout";
    if (direct.some(holdsIt)) return whyUnwritable(root, path);
    return named.some((each) => holdsIt(realpathSync(each)))
      ? "it is reached through a symbolic link"
      : "it is outside the named paths";
  };
}

/** A link above both `from` and any repository, such as macOS's `/tmp`, is only where the project lives. */
function isThroughLink(path: string, from: string, isLast = true): boolean {
  const parent = dirname(path);
  if (contains(path, from)) return false;
  const counts = isLast || contains(from, parent) || workTreeAround(parent) !== undefined;
  return (
    (counts && lstatSync(path).isSymbolicLink()) || (parent !== path && isThroughLink(parent, from, false))
  );
}

/** A pipe gets the file's very bytes, whatever their encoding, which is what `git apply` compares. */
function printDiff({ path, before, after }: Rewrite): void {
  const diffOf = (textOf: (bytes: Uint8Array) => string): string =>
    formatPatch({
      ...structuredPatch(`a/${path}`, `b/${path}`, textOf(before), textOf(after), undefined, undefined, {
        context: 3,
      }),
      isGit: true,
    });
  process.stdout.write(
    process.stdout.isTTY
      ? `${visibleLines(diffOf(decode).trimEnd()).join("\n")}\n`
      : Buffer.from(
          diffOf((bytes) => Buffer.from(bytes).toString("latin1")),
          "latin1",
        ),
  );
}
