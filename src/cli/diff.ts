import { hasManifestExtension } from "../manifests/files.js";
import { InputError } from "../model/errors.js";
import { folderTree } from "../tree/folder-tree.js";
import { withMergedTrees } from "../tree/local-merge.js";
import { openRepository } from "../tree/local-repository.js";
import { isBare } from "../tree/named-paths.js";
import type { ReviewOptions } from "./diff-review.js";
import type { OrganisationOptions } from "./organisation-options.js";
import { organisationOf } from "./organisation.js";
import { printReview } from "./output.js";

export interface DiffOptions extends ReviewOptions, OrganisationOptions {
  readonly repo?: string;
  readonly base?: string;
  readonly head?: string;
}

export async function diffCommand(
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
  const { reviewTrees } = await import("./diff-review.js");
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

async function diffRepository(options: DiffOptions): Promise<void> {
  const { repo = ".", format } = options;
  const repository = openRepository(repo);
  const result = await withMergedTrees(repository, options, async ({ base, head, baseName, readAhead }) => {
    // Loading the engine takes about as long as git needs for thousands of files.
    const [, { reviewTrees }] = await Promise.all([
      readAhead(hasManifestExtension),
      import("./diff-review.js"),
    ]);
    const review = reviewTrees(base, head, organisationOf(repository.directory, options), options);
    return { review, baseName };
  });
  await printReview(result.review, { format, baseName: result.baseName });
}
