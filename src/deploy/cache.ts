import { LRUCache } from "lru-cache";
import { newParseCache, type ParseCache } from "../manifests/files.js";
import type { ParsedFile } from "../manifests/parse.js";
import { LIMITS } from "../model/limits.js";

/** What a program printed, and the template that each document came from. */
export interface Rendered extends ParsedFile {
  readonly sources: readonly string[];
}

/** Work that is remembered by the content of its input, so it can be shared by any reviews and dropped at any time. */
export interface Cache {
  readonly parsed: ParseCache;
  readonly rendered: LRUCache<string, Rendered>;
}

export function newCache(): Cache {
  return { parsed: newParseCache(), rendered: new LRUCache({ maxSize: LIMITS["template output"].most }) };
}
