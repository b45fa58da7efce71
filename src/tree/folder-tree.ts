import { createHash } from "node:crypto";
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { compareText, lazy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { blobId } from "./memory-tree.js";
import type { Entry, Tree } from "./tree.js";

const CHUNK_BYTES = 1 << 20;

/** The files under `root`, but for `.git` and the files and folders that `skip` names. Each is opened on demand. */
export function folderTree(root: string, skip: (path: string) => boolean = () => false): Tree {
  requireFolder(root);
  const entries = [...walk(root, "", skip)].sort((a, b) => compareText(a.path, b.path));
  return {
    entries: new Map(entries.map((entry) => [entry.path, entry])),
    read: (wanted) => wanted.map(({ path, type }) => contentOf(join(root, path), type)),
  };
}

export function requireFolder(path: string): void {
  if (!reading(path, () => statSync(path)).isDirectory()) throw new InputError(`${path} is not a folder.`);
}

/** Turns the system's refusal into a line that names the path. */
export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(code === "ENOENT" ? `${path} does not exist.` : `Cannot read ${path}: ${message}`);
  }
}

function* walk(root: string, folder: string, skip: (path: string) => boolean): Generator<Entry> {
  const directory = join(root, folder);
  for (const child of reading(directory, () => readdirSync(directory, { withFileTypes: true }))) {
    const path = folder + child.name;
    if (child.name === ".git" || skip(path)) continue;
    if (child.isDirectory()) yield* walk(root, `${path}/`, skip);
    else if (child.isSymbolicLink()) yield entryOf(root, path, "symlink");
    else if (child.isFile()) yield entryOf(root, path, "file");
  }
}

function entryOf(root: string, path: string, type: Entry["type"]): Entry {
  const file = join(root, path);
  const { size } = reading(file, () => lstatSync(file));
  const id = lazy(() =>
    size > CHUNK_BYTES ? reading(file, () => largeBlobId(file, size)) : blobId(contentOf(file, type)),
  );
  return {
    path,
    size,
    type,
    get id() {
      return id();
    },
  };
}

function contentOf(file: string, type: Entry["type"]): Uint8Array {
  return reading(file, () => (type === "symlink" ? readlinkSync(file, "buffer") : readFileSync(file)));
}

function largeBlobId(file: string, size: number): string {
  const hash = createHash("sha1").update(`blob ${size}\0`);
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(file, "r");
  try {
    for (let length; (length = readSync(descriptor, chunk)) > 0;) hash.update(chunk.subarray(0, length));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest("hex");
}
