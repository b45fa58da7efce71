import { LRUCache } from "lru-cache";
import { enforceLimit, LIMITS, pastLimit } from "../model/limits.js";
import type { Manifest } from "../model/manifest.js";
import { decode, type Entry, type Tree } from "../tree/tree.js";
import { manifestsOf } from "./manifest.js";
import { parseYaml, type ParsedFile } from "./parse.js";

/** Parsed files by blob id. The two sides of a review share almost all of them, and so do later reviews. */
export type ParseCache = LRUCache<string, ParsedFile>;

export function newParseCache(): ParseCache {
  return new LRUCache({ maxSize: LIMITS["manifest total"].most / 4 });
}

export function hasManifestExtension(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

const TOO_LARGE = { line: 1, cause: pastLimit("file size", "It"), key: "file size", pastLimit: true };

/** Parses the files, reading at once all that are not yet known. */
export function parseFiles(
  tree: Tree,
  entries: readonly Entry[],
  cache: ParseCache,
): Map<string, ParsedFile> {
  const parsed = new Map<string, ParsedFile>();
  const unknown: Entry[] = [];
  let total = 0;
  for (const entry of entries) {
    const tooLarge = entry.size > LIMITS["file size"].most;
    const known = tooLarge ? { documents: [], problems: [TOO_LARGE] } : cache.get(entry.id);
    if (known) parsed.set(entry.path, known);
    else unknown.push(entry);
    total += tooLarge ? 0 : entry.size;
  }
  enforceLimit("manifest total", total, "The repository's YAML and JSON");
  const contents = tree.read(unknown);
  unknown.forEach(({ id, path, size }, index) => {
    const file = cache.get(id) ?? parseYaml(decode(contents[index] ?? new Uint8Array()));
    cache.set(id, file, { size: size + 100 });
    parsed.set(path, file);
  });
  return parsed;
}

const latest = new WeakMap<ParsedFile, { readonly path: string; readonly manifests: readonly Manifest[] }>();

/** An unchanged file gives the very same objects in every tree, so that telling what changed is quick. */
export function sharedManifests(file: ParsedFile, path: string): readonly Manifest[] {
  const known = latest.get(file);
  if (known?.path === path) return known.manifests;
  const manifests = manifestsOf(file, path);
  latest.set(file, { path, manifests });
  return manifests;
}
