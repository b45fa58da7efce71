import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CAT_BLOBS, idLines, splitBlobs } from "./git-tree.js";
import { TIMEOUT_MS, type Repository } from "./git.js";
import type { Entry, Tree } from "./tree.js";

/** Some of the files may turn out to be ignored, so past this each is left until it is asked for. */
const MOST_BYTES = 64 * 1024 * 1024;

/** Has git read files while this thread does other work, which a full pipe would make it wait for. */
export class ReadAhead {
  readonly #blobs = new Map<string, Uint8Array>();

  constructor(
    private readonly repository: Repository,
    private readonly scratch: string,
  ) {}

  /** If git fails, reading the files later says why. */
  async read(entries: readonly Entry[]): Promise<void> {
    if (entries.reduce((total, { size }) => total + size, 0) > MOST_BYTES) return;
    const [input, output] = [join(this.scratch, "ids"), join(this.scratch, "blobs")];
    writeFileSync(input, idLines(entries));
    const files = [openSync(input, "r"), openSync(output, "w")];
    const { directory, env } = this.repository;
    const child = spawn("git", ["-C", directory, ...CAT_BLOBS], {
      env,
      stdio: [...files, "ignore"],
      timeout: TIMEOUT_MS,
    });
    for (const file of files) closeSync(file);
    await once(child, "close");
    if (child.exitCode === 0)
      splitBlobs(readFileSync(output), entries).forEach((bytes, index) =>
        this.#blobs.set(entries[index]?.id ?? "", bytes),
      );
    // An interrupted review would leave it behind.
    rmSync(output);
  }

  /** The same tree, which takes what has been read from here. */
  serving(tree: Tree): Tree {
    return {
      entries: tree.entries,
      read: (entries) => {
        const rest = tree.read(entries.filter(({ id }) => !this.#blobs.has(id))).reverse();
        return entries.map(({ id }) => this.#blobs.get(id) ?? rest.pop() ?? new Uint8Array());
      },
    };
  }
}
