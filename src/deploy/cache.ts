import { LRUCache } from "lru-cache";
import { newParseCache, type ParseCache } from "../manifests/files.js";
import type { ParsedFile } from "../manifests/parse.js";
import { LIMITS } from "../model/limits.js";
import type { Tree } from "../tree/tree.js";
import type { Survey } from "./survey.js";

/** What a program printed, and the template that each document came from. */
export interface Rendered extends ParsedFile {
  readonly sources: readonly string[];
}

export interface BaseSurvey {
  readonly survey: Survey;
  /** Whether Flux or Argo CD deploys objects of ours. */
  readonly managed: boolean;
  readonly namespaces: () => ReadonlySet<string>;
}

/** Parsed files and the output of programs, by the content of their input, and what base trees deploy. */
export interface BuildCache {
  readonly parsed: ParseCache;
  readonly rendered: LRUCache<string, Rendered>;
  readonly bases: LRUCache<Tree, BaseSurvey>;
}

const MOST_BASE_BYTES = 32 * 1024 * 1024;

export function newBuildCache(): BuildCache {
  return {
    parsed: newParseCache(),
    rendered: new LRUCache({ maxSize: LIMITS["template output"].most }),
    bases: new LRUCache({ max: 20, maxSize: MOST_BASE_BYTES }),
  };
}
