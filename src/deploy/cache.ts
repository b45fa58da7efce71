import { LRUCache } from "lru-cache";
import { newParseCache, type ParseCache } from "../manifests/files.js";
import type { ParsedFile } from "../manifests/parse.js";
import { LIMITS } from "../model/limits.js";

/** What a program printed, and the template that each document came from. */
export interface Rendered extends ParsedFile {
  readonly sources: readonly string[];
}

/** Parsed files and the output of programs, by the content of their input. */
export interface BuildCache {
  readonly parsed: ParseCache;
  readonly rendered: LRUCache<string, Rendered>;
}

export function newBuildCache(): BuildCache {
  return { parsed: newParseCache(), rendered: new LRUCache({ maxSize: LIMITS["template output"].most }) };
}
