import * as z from "zod";
import { hasManifestExtension } from "../manifests/files.js";
import { memoizeWeakly, repeats } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import { enforceLimit, LIMITS, pastLimit } from "../model/limits.js";
import { formatKeys } from "../model/location.js";
import { fileLine } from "../model/problem.js";
import { code, type Prose } from "../model/prose.js";
import type { Hint, SavedTools } from "../model/tool-list.js";
import { ALL_TOOLS } from "../model/tool.js";
import { readTexts, type Entry, type Tree } from "../tree/tree.js";
import type { FileProblem } from "./own-file.js";
import { TOOLS_FOLDER } from "./settings.js";

const SERVER = /^[a-z\d][a-z\d-]{0,62}\/[a-z\d][a-z\d.-]{0,249}$/;

// Some clients print null for what is absent.
const ListedTool = z.object({
  name: z
    .string()
    .min(1)
    .refine((name) => name !== ALL_TOOLS, "`*` is not a tool's name"),
  description: z.string().nullish(),
  inputSchema: z.unknown().optional(),
  annotations: z
    .object({ readOnlyHint: z.boolean().nullish(), destructiveHint: z.boolean().nullish() })
    .nullish(),
});
type ListedTool = z.infer<typeof ListedTool>;
const ListResult = z.object({ tools: z.array(ListedTool), nextCursor: z.string().nullish() });

/** The lists of one tree. */
export interface SavedLists {
  /** By path, without those that have a problem. */
  readonly byPath: ReadonlyMap<string, SavedTools>;
  readonly problems: readonly FileProblem[];
  /** Equal where the files are equal. Empty where there are none. */
  readonly id: string;
}

/** `server` is `NAMESPACE/NAME`. */
export function toolListPath(server: string): string {
  return `${TOOLS_FOLDER}${server}.json`;
}

export function isToolListPath(path: string): boolean {
  return path.startsWith(TOOLS_FOLDER) && path.endsWith(".json") && SERVER.test(serverOfList(path));
}

export function serverOfList(path: string): string {
  return path.slice(TOOLS_FOLDER.length, -".json".length);
}

function hintOf({ annotations }: ListedTool): Hint {
  if (annotations?.readOnlyHint) return "read";
  if (annotations?.destructiveHint) return "destructive";
  return annotations?.readOnlyHint === false ? "write" : "none";
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > LIMITS.nesting.most || Object.values(value).some((each) => isTooDeep(each, depth + 1));
}

function describedParts(schema: unknown, name: string): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([key, value]) =>
    key === "description" && typeof value === "string"
      ? `${name}: ${value}`
      : describedParts(value, Array.isArray(schema) || key === "items" ? name : key),
  );
}

/** The tools in a result of `tools/list`, or why it is not one. */
export function readToolList(result: unknown, path: string): SavedTools | Prose {
  if (isTooDeep(result)) return pastLimit("nesting", "it");
  const { data, error } = ListResult.safeParse(result);
  if (!data) {
    const keys = error.issues[0]?.path.filter((key) => typeof key !== "symbol") ?? [];
    return keys.length < 2
      ? "it is not a result of `tools/list`, which has a list `tools`"
      : `${code(formatKeys(keys))}: ${error.issues[0]?.message.replace(/^Invalid \w+: /, "")}`;
  }
  if (data.nextCursor) return "it has `nextCursor`, so it is only one page of the server's list";
  const [twice] = repeats(data.tools, ({ name }) => name);
  if (twice) return `it lists ${code(twice[0].name)} twice`;
  return new Map(
    data.tools.map((tool, index) => [
      tool.name,
      {
        description: [tool.description ?? "", ...describedParts(tool.inputSchema, "input").sort()].join("\n"),
        hint: hintOf(tool),
        at: { path, document: 0, keys: ["tools", index, "name"] },
      },
    ]),
  );
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function refusalOf({ path, type, size }: Entry): Prose | undefined {
  if (type !== "file") return "it is a link, and must be a plain file";
  if (!isToolListPath(path))
    return `it is not read; a tool list is ${code(toolListPath("NAMESPACE/NAME"))}, in lower case`;
  return size > LIMITS["file size"].most ? pastLimit("file size", "It") : undefined;
}

export const loadToolLists = memoizeWeakly((tree: Tree): SavedLists => {
  const entries: Entry[] = [];
  for (const entry of tree.entries.values())
    if (entry.path.startsWith(TOOLS_FOLDER) && (entry.type !== "file" || hasManifestExtension(entry.path)))
      entries.push(entry);
  const [byPath, problems] = [new Map<string, SavedTools>(), new Array<FileProblem>()];
  if (entries.length === 0) return { byPath, problems, id: "" };

  const readable = entries.filter((entry) => !refusalOf(entry));
  const total = readable.reduce((sum, { size }) => sum + size, 0);
  enforceLimit("manifest total", total, "The folder of saved tool lists");
  const texts = readTexts(
    tree,
    readable.map(({ path }) => path),
  );
  for (const entry of entries) {
    const { path } = entry;
    const result = parseJson(texts.get(path) ?? "");
    const list = refusalOf(entry) ?? (result === undefined ? "it is not JSON" : readToolList(result, path));
    if (typeof list === "string") problems.push({ at: fileLine(path), cause: list });
    else byPath.set(path, list);
  }
  return { byPath, problems, id: fingerprint(entries.map(({ path, type, id }) => [path, type, id])) };
});
