import type { Review } from "../model/review.js";
import { review } from "../review/review.js";
import type { Organisation } from "../settings/organisation.js";
import type { Tree } from "../tree/tree.js";
import type { OutputOptions } from "./output.js";
import { withProgress } from "./progress.js";
import { printDeployment } from "./remarks.js";
import { tuneForOneReview } from "./tuning.js";

export interface ReviewOptions extends OutputOptions {
  readonly existing: boolean;
}

export function reviewTrees(
  base: Tree,
  head: Tree,
  organisation: Organisation,
  { verbose, existing, format }: ReviewOptions,
): Review {
  if (verbose) printDeployment(head, base);
  // The text format shows only what is new or fixed.
  const input = { base, head, now: new Date(), existing: existing && format !== "text", suggestions: false };
  tuneForOneReview(base, input.existing);
  return withProgress("Reviewing", () => review({ ...input, ...organisation }));
}
