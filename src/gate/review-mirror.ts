import type { Review } from "../model/review.js";
import { review } from "../review/review.js";
import { gitTree } from "../tree/git-tree.js";
import { mirrorRepository } from "../tree/mirror.js";
import type { ReviewRequest } from "./reviewer.js";

/** The `Reviewer` that runs the engine on the calling thread. */
export function reviewMirror({
  mirrorDirectory,
  baseTreeId,
  mergedTreeId,
  time,
}: ReviewRequest): Promise<Review> {
  const mirror = mirrorRepository(mirrorDirectory);
  return Promise.resolve().then(() =>
    review({ base: gitTree(mirror, baseTreeId), head: gitTree(mirror, mergedTreeId), now: new Date(time) }),
  );
}
