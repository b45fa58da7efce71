import { createReadStream, lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../model/errors.js";
import { enforceLimit } from "../model/limits.js";
import { count } from "../model/prose.js";
import { valueAt } from "../model/values.js";
import { serverMeant } from "../queries/servers.js";
import { jsonText } from "../report/json.js";
import { visible } from "../report/plain.js";
import { readTree } from "../review/single-tree.js";
import { importedTools } from "../settings/import-tools.js";
import { isToolListPath, toolListPath } from "../settings/tool-lists.js";
import { requireFolder } from "../tree/folder-tree.js";
import { currentRoot, isBare, localTree } from "../tree/named-paths.js";
import { decode } from "../tree/tree.js";

export interface ImportOptions {
  readonly repo?: string;
}

export async function importCommand(subject: string, file = "-", { repo }: ImportOptions): Promise<void> {
  const server = subject.replace(/^(RemoteMCPServer|MCPServer|Service)\/(?=.*\/)/i, "");
  const path = toolListPath(server);
  if (!isToolListPath(path))
    throw new InputError(
      `${subject} does not name a server. Write NAMESPACE/NAME, with RemoteMCPServer/, MCPServer/ or Service/ in front if you like.`,
    );
  const root = repo ?? currentRoot();
  requireFolder(root);
  if (isBare(root)) throw new InputError(`${root} has no working tree to write to. Run this in a clone.`);
  const tools = importedTools(decode(await readInput(file)), server);
  const text = jsonText({ tools });
  enforceLimit("file size", Buffer.byteLength(text), "The list");
  writeInside(root, path, text);
  console.log(`Wrote ${count(tools.length, "tool")} to ${visible(join(root, path))}.`);
  if (!tools.some((tool) => valueAt(tool, "annotations")))
    console.error("warning: No tool has annotations, so their classes are guessed from their names.");
  const meant = nearMiss(root, server);
  if (meant)
    console.error(`warning: No server here is named ${visible(server)}. Did you mean ${visible(meant)}?`);
}

/** The server may be in another repository, and this one may be unreadable, so neither stops the import. */
function nearMiss(root: string, server: string): string | undefined {
  try {
    return serverMeant(readTree(localTree(root), new Date()).environments, server);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function systemReason(error: unknown): string {
  if (error instanceof Error && "syscall" in error) return error.message;
  throw error;
}

async function readInput(file: string): Promise<Uint8Array> {
  if (file === "-" && process.stdin.isTTY) throw new InputError("Name a file, or pipe the list in.");
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-"
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      enforceLimit("file size", (size += chunk.length), "The input");
      chunks.push(chunk);
    }
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${systemReason(error)}`);
  }
  return Buffer.concat(chunks);
}

/** A checkout can hold a link to anywhere. */
function writeInside(root: string, path: string, text: string): void {
  const target = join(root, path);
  try {
    let step = root;
    for (const name of path.split("/")) {
      step = join(step, name);
      if (lstatSync(step, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new InputError(`Cannot write ${target}: ${step} is a symlink.`);
    }
    mkdirSync(dirname(target), { recursive: true });
    writeFileAtomic.sync(target, text);
  } catch (error) {
    throw new InputError(`Cannot write ${target}: ${systemReason(error)}`);
  }
}
