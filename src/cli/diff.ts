import { InputError } from "../model/errors.js";
import { review } from "../review/review.js";
import { folderTree } from "../tree/folder-tree.js";
import { withMergedTrees } from "../tree/local-merge.js";
import { defaultBranch, openRepository } from "../tree/local-repository.js";
import { printReview, type OutputOptions } from "./output.js";

export interface DiffOptions extends OutputOptions {
  readonly repo?: string;
  readonly base?: string;
  readonly head?: string;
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
  return printReview(
    review({ base: folderTree(baseFolder), head: folderTree(headFolder), now: new Date() }),
    options,
  );
}

function diffRepository({ repo = ".", base, head, format }: DiffOptions): Promise<void> {
  const repository = openRepository(repo);
  const baseName = base ?? defaultBranch(repository);
  const result = withMergedTrees(repository, { base: baseName, head }, (trees) =>
    review({ ...trees, now: new Date() }),
  );
  return printReview(result, { format, baseName });
}
