import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../model/errors.js";
import { visible } from "../report/plain.js";
import { proposalYaml } from "../report/proposal.js";
import { propose } from "../queries/propose.js";
import { SETTINGS_PATH } from "../settings/settings.js";
import { currentRoot, isBare, localTree } from "../tree/named-paths.js";
import { withProgress } from "./progress.js";
import { printUnread } from "./remarks.js";

export interface InitOptions {
  readonly repo?: string;
  readonly write?: boolean;
}

export function initCommand({ repo, write }: InitOptions): void {
  const root = repo ?? currentRoot();
  if (write && isBare(root))
    throw new InputError(`${root} has no working tree to write to. Run without --write, or in a clone.`);
  const tree = localTree(root);
  const path = join(root, SETTINGS_PATH);
  // In a sparse checkout it may exist and not be on disk.
  if (write && tree.entries.has(SETTINGS_PATH)) throw alreadyExists(path);
  const proposal = withProgress("Reading the agents", () => propose(tree, new Date()));
  printUnread(proposal.unread);
  const settings = proposalYaml(proposal);
  if (!write) {
    process.stdout.write(settings);
    return;
  }
  create(path, settings);
  console.log(`Wrote ${visible(path)}. Read it before you commit it.`);
}

function alreadyExists(path: string): InputError {
  return new InputError(`${path} already exists. Run without --write to see what could be added to it.`);
}

function create(path: string, text: string): void {
  if (lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InputError(`Cannot write ${path}: ${dirname(path)} is a file or a symlink.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw error.code === "EEXIST"
      ? alreadyExists(path)
      : new InputError(`Cannot write ${path}: ${error.message}`);
  }
}
