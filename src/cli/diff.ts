import { InputError } from "../model/errors.js";
import { review } from "../review/review.js";
import { folderTree } from "../tree/folder-tree.js";
import { withMergedTrees } from "../tree/local-merge.js";
import { openRepository } from "../tree/local-repository.js";
import { isBare } from "../tree/named-paths.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import { printReview, type OutputOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment } from "./remarks.js";
import { tuneForOneReview } from "./tuning.js";
import type { Review } from "../model/review.js";
import type { Organisation } from "../settings/organisation.js";
import type { Tree } from "../tree/tree.js";

export interface DiffOptions extends OutputOptions, OrganisationOptions {
  readonly repo?: string;
  readonly base?: string;
  readonly head?: string;
  readonly existing: boolean;
}

export function diffCommand(
  baseFolder: string | undefined,
  headFolder: string | undefined,
  options: DiffOptions,
): Promise<void> {
  if (baseFolder === undefined) return diffRepository(options);
  if (headFolder === undefined)
    throw new InputError("Give two folders, or name commits with --base and --head.");
  if ((options.repo ?? options.base ?? options.head) !== undefined) {
    throw new InputError("Two folders cannot be combined with --repo, --base or --head.");
  }
  const bare = [baseFolder, headFolder].find(isBare);
  if (bare !== undefined)
    throw new InputError(`${bare} is a bare repository. Review it with --repo, --base and --head.`);
  return printReview(
    reviewTrees(
      folderTree(baseFolder),
      folderTree(headFolder),
      organisationOf(headFolder, options, baseFolder),
      options,
    ),
    options,
  );
}

function diffRepository(options: DiffOptions): Promise<void> {
  const { repo = ".", base, head, format } = options;
  const repository = openRepository(repo);
  const { result, baseName } = withMergedTrees(repository, { base, head }, (trees) => ({
    result: reviewTrees(trees.base, trees.head, organisationOf(repository.directory, options), options),
    baseName: trees.baseName,
  }));
  return printReview(result, { format, baseName });
}

function reviewTrees(base: Tree, head: Tree, organisation: Organisation, options: DiffOptions): Review {
  const { verbose, existing, format } = options;
  if (verbose) printDeployment(head, base);
  // The text format shows only what is new or fixed.
  const input = { base, head, now: new Date(), existing: existing && format !== "text", suggestions: false };
  tuneForOneReview(base, input.existing);
  return withProgress("Reviewing", () => review({ ...input, ...organisation }));
}
