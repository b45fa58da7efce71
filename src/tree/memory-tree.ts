import { createHash } from "node:crypto";
import type { Entry, Tree } from "./tree.js";

export function blobId(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** A tree of the given files, by path. */
export function memoryTree(files: Readonly<Record<string, string | Uint8Array>>): Tree {
  const contents = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
  const entries = [...contents.keys()].sort().map((path): [string, Entry] => {
    const bytes = contents.get(path) ?? Buffer.of();
    return [path, { path, id: blobId(bytes), size: bytes.length, type: "file" }];
  });
  return {
    entries: new Map(entries),
    read: (wanted) => wanted.map(({ path }) => contents.get(path) ?? Buffer.of()),
  };
}
