import { LRUCache } from "lru-cache";
import type { Tree } from "./tree.js";

/** The bytes of files, by blob id. */
export type BlobCache = LRUCache<string, Uint8Array>;

const MOST_BYTES = 64 * 1024 * 1024;
/** Only the parser reads more, and it remembers its own results. */
const MOST_AT_ONCE = 2000;

export function newBlobCache(): BlobCache {
  return new LRUCache({ maxSize: MOST_BYTES, sizeCalculation: ({ length }) => length + 100 });
}

/** Each read of a git tree starts a process, and several stages read the same few files. */
export function rememberingBlobs(tree: Tree, cache: BlobCache): Tree {
  return {
    entries: tree.entries,
    read(entries) {
      if (entries.length > MOST_AT_ONCE) return tree.read(entries);
      const contents = new Map(entries.map(({ id }) => [id, cache.get(id)]));
      const unread = entries.filter(({ id }) => !contents.get(id));
      tree.read(unread).forEach((bytes, index) => {
        const id = unread[index]?.id ?? "";
        contents.set(id, bytes);
        // A copy, since the bytes may be a slice of all that git printed. A Buffer would keep its whole pool alive.
        cache.set(id, new Uint8Array(bytes));
      });
      return entries.map(({ id }) => contents.get(id) ?? new Uint8Array());
    },
  };
}
