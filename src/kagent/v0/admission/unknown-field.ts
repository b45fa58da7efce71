import type * as z from "zod";
import type { KeyPath } from "../../../model/location.js";
import { nearest } from "../../../model/nearest.js";
import type { Fix } from "../../../model/problem.js";
import { code, codeList, type Prose } from "../../../model/prose.js";
import { isRecord, valueAt } from "../../../model/values.js";
import type { Advice } from "./schema-problem.js";
import { blocksOf, ITEM, pathText, stepsOf, type Block } from "./field-map.js";

export interface UnknownField extends Advice {
  /** The fields that were meant. That they are missing is no fault of its own. */
  readonly standsFor: readonly KeyPath[];
}

const SOURCE = ["type", "name", "key"];

/** Forms that people bring from Pods and from older kagent: where, the right form, and the fields that it has. */
const HABITS: readonly (readonly [RegExp, Prose, (readonly string[])?])[] = [
  [
    /(headersFrom\[]\.valueFrom|systemMessageFrom)\.secret(Key)?Ref$/,
    "`type: Secret`, `name` and `key` in its place, one level up",
    SOURCE,
  ],
  [
    /(headersFrom\[]\.valueFrom|systemMessageFrom)\.configMap(Key)?Ref$/,
    "`type: ConfigMap`, `name` and `key` in its place, one level up",
    SOURCE,
  ],
  [
    /headersFrom\[]\.(secret|configMap)(Key)?Ref$/,
    "`valueFrom` with `type`, `name` and `key`",
    ["valueFrom"],
  ],
  [/^spec\.apiKeySecretRef$/, "`apiKeySecret`, with the Secret's name", ["apiKeySecret"]],
  [/mcpServer\.toolServer$/, "`name` and `kind`, for an MCPServer or RemoteMCPServer", ["name"]],
  [/\.agent\.ref$/, "`name`, and `namespace` if it differs", ["name"]],
  [/mcpServer\.(tools|allowedTools)$/, "`toolNames`"],
  [/^spec(\.byo)?\.deployment\.command$/, "the program in `cmd` and its arguments in `args`"],
  [/^spec\.deployment\.envFrom$/, "`secretRefs`, a list of `name`s whose keys all become variables"],
  [/^spec\.declarative\.(systemPrompt|instructions?|prompt)$/, "`systemMessage`"],
];

const IF_DROPPED: ReadonlyMap<string, Prose> = new Map([
  ["requireApproval", "no tool of this entry asks for approval"],
  ["toolNames", "every tool of the server is granted"],
]);

export function explainUnknown(
  keys: KeyPath,
  body: unknown,
  schema: z.ZodType,
  known?: readonly string[],
): UnknownField {
  const [parent, name] = [keys.slice(0, -1), String(keys.at(-1))];
  const says = `${code(name)} is not a field ${parent.length > 0 ? `of ${code(pathText(parent))}` : "at the top level"}`;
  const habit = HABITS.find(([where]) => where.test(pathText(keys)));
  if (habit) {
    const [, form, fields = []] = habit;
    return {
      says: `${says} (kagent takes ${form})`,
      fix: `Write ${form}.`,
      standsFor: fields.map((field) => [...parent, field]),
    };
  }
  const blocks = blocksOf(schema);
  const fields = known ?? blocks.find(({ steps }) => pathText(steps) === pathText(parent))?.fields ?? [];
  if (name === "false" && fields.includes("n"))
    return {
      says: `${says} (kubectl reads a bare \`n\` as false)`,
      fix: 'Write `"n"` in quotes.',
      standsFor: [],
    };
  const meant = nearest(name, fields, name.length > 4 ? 2 : 1);
  const home =
    known || meant?.toLowerCase() === name.toLowerCase() ? undefined : homeOf(name, parent, blocks);
  if (home) return misplaced(says, keys, home, body);
  if (meant) return misspelt(says, [...parent, meant], body);
  const choice = fields.length > 0 ? ` The fields here are ${codeList(fields, 15)}.` : "";
  return { says, fix: `Remove it.${choice}`, standsFor: [] };
}

function misspelt(says: Prose, meant: KeyPath, body: unknown): UnknownField {
  const to = String(meant.at(-1));
  const free = valueAt(body, ...meant) === undefined;
  return {
    says: `${says} (did you mean \`${to}\`?)`,
    fix: free ? `Rename it to \`${to}\`.` : `Merge it into \`${to}\`.`,
    standsFor: [meant],
    ...(free && { autofix: { type: "rename-key", to } }),
  };
}

function sharedLength(steps: readonly string[], parent: KeyPath): number {
  const own = stepsOf(parent);
  const differs = steps.findIndex((step, index) => step !== own[index]);
  return differs < 0 ? steps.length : differs;
}

/** The closest block that has a field of this name, if it is close and has no equal. */
function homeOf(name: string, parent: KeyPath, blocks: readonly Block[]): Block | undefined {
  const distance = ({ steps }: Block): number =>
    steps.length + parent.length - 2 * sharedLength(steps, parent);
  const [best, next] = blocks
    .filter((block) => block.fields.includes(name) && distance(block) <= 2)
    .sort((a, b) => distance(a) - distance(b));
  return best && next && distance(best) === distance(next) ? undefined : best;
}

function misplaced(says: Prose, keys: KeyPath, { steps }: Block, body: unknown): UnknownField {
  const parent = keys.slice(0, -1);
  const shared = sharedLength(steps, parent);
  const [up, down] = [parent.slice(shared), steps.slice(shared)];
  const home = [...parent.slice(0, shared), ...down];
  const target = [...home, ...keys.slice(-1)];
  const free = isRecord(valueAt(body, ...home)) && valueAt(body, ...target) === undefined;
  const autofix = free && !stepsOf([...up, ...down]).includes(ITEM) ? moveOf(up, down) : undefined;
  const where = steps.length > 0 ? `under ${code(pathText(steps))}` : "at the top level";
  return {
    says: `${says} (it belongs ${where})`,
    fix: `Move it ${where}.`,
    standsFor: [target, target.slice(0, shared + 1)],
    ...(autofix && { autofix }),
  };
}

function moveOf(up: KeyPath, down: KeyPath): Fix | undefined {
  if (up.length === 0) return { type: "move-into", sibling: down };
  return down.length === 0 ? { type: "move-out", levels: up.length } : undefined;
}

/** What follows in a cluster that drops unknown fields in place of refusing them. */
export function ifDropped(keys: KeyPath, body: unknown): Prose {
  const name = String(keys.at(-1));
  const meant = /^(tools|allowedTools)$/.test(name) ? "toolNames" : nearest(name, IF_DROPPED.keys());
  const server = valueAt(body, ...keys.slice(0, 4), "mcpServer");
  if (!meant || !server || valueAt(server, meant) !== undefined) return "";
  return ` If the cluster drops the field instead, ${IF_DROPPED.get(meant) ?? ""}.`;
}
