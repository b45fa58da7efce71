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
import { join, sep } from "node:path";
import { compareText, lazy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { blobId } from "./memory-tree.js";
import { requireDistinct, type Entry, type Tree } from "./tree.js";

const CHUNK_BYTES = 1 << 20;
const SEPARATOR = Buffer.from(sep);

/** `file` is in bytes, since a name that is not UTF-8 cannot be opened by its text. */
interface FolderEntry {
  readonly entry: Entry;
  readonly file: Buffer;
}

/** The files under `root`, but for `.git` and the files and folders that `skip` names. Each is opened on demand. */
export function folderTree(root: string, skip: (path: string) => boolean = () => false): Tree {
  requireFolder(root);
  const found = [...walk(Buffer.from(root), "", skip)].sort((a, b) =>
    compareText(a.entry.path, b.entry.path),
  );
  const files = new Map(found.map(({ entry, file }) => [entry.path, file]));
  return {
    entries: new Map(found.map(({ entry }) => [entry.path, entry])),
    read: (wanted) => wanted.map(({ path, type }) => contentOf(files.get(path) ?? join(root, path), type)),
  };
}

export function requireFolder(path: string): void {
  if (!reading(path, () => statSync(path)).isDirectory()) throw new InputError(`${path} is not a folder.`);
}

/** Turns the system's refusal into a line that names the path. */
export function reading<Result>(path: string | Buffer, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const name = path.toString();
    throw new InputError(code === "ENOENT" ? `${name} does not exist.` : `Cannot read ${name}: ${message}`);
  }
}

function* walk(directory: Buffer, folder: string, skip: (path: string) => boolean): Generator<FolderEntry> {
  const children = reading(directory, () =>
    readdirSync(directory, { withFileTypes: true, encoding: "buffer" }),
  )
    .map((child) => ({ child, path: folder + child.name.toString() }))
    .filter(({ path }) => path !== `${folder}.git` && !skip(path));
  requireDistinct(children.map(({ path }) => path));
  for (const { child, path } of children) {
    const file = Buffer.concat([directory, SEPARATOR, child.name]);
    if (child.isDirectory()) yield* walk(file, `${path}/`, skip);
    else if (child.isSymbolicLink()) yield { file, entry: entryOf(file, path, "symlink") };
    else if (child.isFile()) yield { file, entry: entryOf(file, path, "file") };
  }
}

function entryOf(file: Buffer, path: string, type: Entry["type"]): Entry {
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

function contentOf(file: string | Buffer, type: Entry["type"]): Uint8Array {
  return reading(file, () => (type === "symlink" ? readlinkSync(file, "buffer") : readFileSync(file)));
}

function largeBlobId(file: Buffer, size: number): string {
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
