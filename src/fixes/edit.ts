import { isDeepStrictEqual } from "node:util";
import { toolOf, type Difference } from "../model/difference.js";
import type { KeyPath } from "../model/location.js";
import type { Fix, Problem } from "../model/problem.js";
import { ALL_TOOLS } from "../model/tool.js";
import type { Tree } from "../tree/tree.js";
import { homeOf } from "./fix-text.js";

export type Repair = Pick<Problem, "at" | "autofix">;

/** A fix, and the key of a file's own text that it applies to. */
export interface Edit {
  readonly path: string;
  readonly document: number;
  readonly keys: KeyPath;
  readonly fix: Fix;
}

/** Gating is certain only for an agent's own tool that it lists by name. */
export function gateRepair(change: Difference): Repair | undefined {
  const [{ kind }, tool] = [change, toolOf(change)];
  if (!tool || !["tool-added", "approval-removed"].includes(kind)) return undefined;
  if (tool.gated || tool.via.length > 0 || tool.name.includes(ALL_TOOLS)) return undefined;
  if (tool.at.keys.at(-3) === "mcp") {
    const at = { ...tool.at, keys: tool.at.keys.slice(0, -1) };
    return { at, autofix: { type: "add-sibling", key: "requireApproval", value: true } };
  }
  if (tool.at.keys.at(-2) !== "toolNames") return undefined;
  return { at: tool.at, autofix: { type: "add-to-sibling-list", key: "requireApproval", value: tool.name } };
}

function isChartTemplate(tree: Tree, path: string): boolean {
  const names = path.split("/");
  return names.some(
    (name, index) =>
      name === "templates" && tree.entries.has([...names.slice(0, index), "Chart.yaml"].join("/")),
  );
}

/** Takes one repair for each environment, which must all agree. What a build made has no edit. */
export function editOf(tree: Tree, path: string, repairs: readonly (Repair | undefined)[]): Edit | undefined {
  const [first] = repairs;
  if (!first?.autofix || first.at.path !== path) return undefined;
  const { at, autofix: fix } = first;
  if (at.inputs?.length || at.untraced || at.line !== undefined || at.side === "base") return undefined;
  if (!repairs.every((each) => isDeepStrictEqual([each?.at, each?.autofix], [at, fix]))) return undefined;
  return isChartTemplate(tree, path) ? undefined : { path, document: at.document, keys: at.keys, fix };
}

/** The key that an edit creates or writes. */
export function targetOf({ keys, fix }: Edit): KeyPath {
  switch (fix.type) {
    case "set-value":
      return keys;
    case "rename-key":
      return [...keys.slice(0, -1), fix.to];
    case "add-sibling":
      return [...keys.slice(0, -1), fix.key];
    case "add-to-sibling-list":
      return [...keys.slice(0, -2), fix.key];
    case "move-into":
    case "move-out":
      return [...homeOf(keys, fix), ...keys.slice(-1)];
  }
}

/** Inner keys go first, while their paths still hold. A list is added to once it has its name and its place. */
export function compareEdits(a: Edit, b: Edit): number {
  const addsItem = ({ fix }: Edit): number => Number(fix.type === "add-to-sibling-list");
  return addsItem(a) - addsItem(b) || b.keys.length - a.keys.length;
}
