import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../model/errors.js";
import { visible } from "../report/plain.js";
import { proposalYaml } from "../report/proposal.js";
import { propose } from "../review/propose.js";
import { SETTINGS_PATH } from "../settings/settings.js";
import { localTree, workTreeAround } from "../tree/named-paths.js";
import { withProgress } from "./progress.js";
import { printUnread } from "./remarks.js";

export interface InitOptions {
  readonly repo?: string;
  readonly write?: boolean;
}

export function initCommand({ repo, write }: InitOptions): void {
  const root = repo ?? workTreeAround(process.cwd()) ?? process.cwd();
  const proposal = withProgress("Reading the agents", () => propose(localTree(root), new Date()));
  printUnread(proposal.unread);
  const settings = proposalYaml(proposal);
  if (!write) {
    process.stdout.write(settings);
    return;
  }
  const path = join(root, SETTINGS_PATH);
  create(path, settings);
  console.log(`Wrote ${visible(path)}. Read it before you commit it.`);
}

function create(path: string, text: string): void {
  if (lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InputError(`Cannot write ${path}: ${dirname(path)} is a file or a symlink.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw new InputError(
      error.code === "EEXIST"
        ? `${path} already exists. Run without --write to see what could be added to it.`
        : `Cannot write ${path}: ${error.message}`,
    );
  }
}
