import { LRUCache } from "lru-cache";
import { newParseCache } from "../manifests/files.js";
import { LIMITS } from "../model/limits.js";
import type { Tree } from "../tree/tree.js";
import type { Scan } from "./scan.js";
import type { Settled } from "./settle.js";
import type { ContentCache } from "./workspace.js";

export interface BaseScan extends Pick<Settled, "lacks" | "hasUnbuilt"> {
  readonly scan: Scan;
  /** The roots of the repositories whose objects of ours Flux or Argo CD deploys. */
  readonly managed: ReadonlySet<string>;
  readonly namespaces: () => ReadonlySet<string>;
}

/** It also has what base trees deploy. */
export interface BuildCache extends ContentCache {
  readonly bases: LRUCache<Tree, BaseScan>;
}

const MOST_BASE_BYTES = 32 * 1024 * 1024;

export function newBuildCache(): BuildCache {
  return {
    parsed: newParseCache(),
    rendered: new LRUCache({ maxSize: LIMITS["template output"].most }),
    bases: new LRUCache({ max: 20, maxSize: MOST_BASE_BYTES }),
  };
}
