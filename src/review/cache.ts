import { LRUCache } from "lru-cache";
import { newBuildCache, type BuildCache } from "../deploy/cache.js";
import type { Cluster } from "../cluster/cluster.js";
import { newLineCache, type LineCache } from "../manifests/locate.js";
import { newBlobCache, type BlobCache } from "../tree/blob-cache.js";
import type { Tree } from "../tree/tree.js";
import { newLinkCache, type LinkCache } from "./linked/links.js";

/** What was worked out about one environment, and the objects that it was worked out from. */
export type Analysis = Pick<Cluster, "all" | "queries">;

/** Work that is remembered by the content of its input, so it can be shared by any reviews and dropped at any time. */
export interface Cache extends BuildCache, LinkCache {
  readonly analyses: LRUCache<string, Analysis>;
  /** The listings of commits, for those who open them. */
  readonly trees: LRUCache<string, Tree>;
  /** The same for the policy's and linked repositories, by their mirror and then by commit. */
  readonly otherTrees: LRUCache<string, readonly (readonly [string, Tree])[]>;
  readonly blobs: BlobCache;
  readonly lines: LineCache;
}

const MOST_ANALYSED_OBJECTS = 20_000;
const MOST_LISTED_FILES = 50_000;
const MOST_OTHER_FILES = 250_000;

export function newCache(): Cache {
  return {
    ...newBuildCache(),
    ...newLinkCache(),
    analyses: new LRUCache({ maxSize: MOST_ANALYSED_OBJECTS, sizeCalculation: ({ all }) => all.size + 1 }),
    trees: new LRUCache({ maxSize: MOST_LISTED_FILES, sizeCalculation: ({ entries }) => entries.size + 100 }),
    otherTrees: new LRUCache({
      maxSize: MOST_OTHER_FILES,
      sizeCalculation: (kept) => kept.reduce((sum, [, { entries }]) => sum + entries.size, 100),
    }),
    blobs: newBlobCache(),
    lines: newLineCache(),
  };
}
