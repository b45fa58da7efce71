import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../model/errors.js";
import { reading } from "./folder-tree.js";

/** A file of a folder, and what it is to hold. */
export interface Rewrite {
  readonly path: string;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
}

/** Why a file cannot be replaced, if it cannot. `root` is a real path. */
export function whyUnwritable(root: string, path: string): string | undefined {
  const file = join(root, path);
  if (!lstatSync(file, { throwIfNoEntry: false })) return "it is not checked out";
  if (realpathSync(file) !== file) return "it is reached through a symbolic link";
  try {
    accessSync(dirname(file), constants.W_OK);
    return undefined;
  } catch {
    return "its folder is read-only";
  }
}

function requireUnchanged(root: string, { path, before }: Rewrite): void {
  const file = join(root, path);
  if (reading(path, () => realpathSync(file) !== file || !readFileSync(file).equals(before)))
    throw new InputError("it changed meanwhile");
}

/** Replaces each file whole, with its mode and owner. If one has changed meanwhile, none is written. */
export function rewriteFiles(root: string, rewrites: readonly Rewrite[]): void {
  const written: string[] = [];
  function attempt({ path }: Rewrite, act: () => void): void {
    try {
      act();
    } catch (error) {
      const state =
        written.length > 0 ? `Only these were written: ${written.join(", ")}` : "Nothing was written";
      throw new InputError(`Cannot write ${path}: ${(error as Error).message.replace(/\.$/, "")}. ${state}.`);
    }
  }
  for (const rewrite of rewrites)
    attempt(rewrite, () => {
      requireUnchanged(root, rewrite);
    });
  for (const rewrite of rewrites) {
    attempt(rewrite, () => {
      replace(root, rewrite);
    });
    written.push(rewrite.path);
  }
}

function replace(root: string, rewrite: Rewrite): void {
  // The library would not notice a short write, as on a full disk, so the bytes are written here.
  writeFileAtomic.sync(join(root, rewrite.path), Buffer.of(), {
    tmpfileCreated(temporary) {
      chmodSync(temporary, 0o600);
      writeFileSync(temporary, rewrite.after);
      requireUnchanged(root, rewrite);
    },
  });
}
