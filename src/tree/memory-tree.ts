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

/** A tree in which some files have other contents. */
export function withContents(tree: Tree, contents: ReadonlyMap<string, Uint8Array>): Tree {
  const edited = memoryTree(Object.fromEntries(contents));
  return {
    entries: new Map([...tree.entries, ...edited.entries]),
    read(wanted) {
      const others = tree.read(wanted.filter(({ path }) => !contents.has(path))).values();
      return wanted.map(({ path }) => contents.get(path) ?? others.next().value ?? Buffer.of());
    },
  };
}
