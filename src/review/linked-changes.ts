import type { Tree } from "../tree/tree.js";
import type { Cache } from "./cache.js";

/** What a push to a linked repository changes. It can alter a review only if that shares one with `Review.reads`. */
export const changedKeys: (
  name: string,
  before: Tree,
  after: Tree,
  cache: Cache,
) => readonly string[] | "everything" = () => "everything";
