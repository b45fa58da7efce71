import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { SystemError } from "../model/system-error.js";

/** A new, empty folder, which the caller removes. */
export function makeScratch(): string {
  try {
    return mkdtempSync(resolve(tmpdir(), "kagent-review-"));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new SystemError(
      `Cannot make a temporary folder in ${tmpdir()} (${code}). Set TMPDIR to a folder that can be written to.`,
    );
  }
}
