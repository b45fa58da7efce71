import { hintedNature } from "../kagent/tool-name.js";
import { unique } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import { fileLine } from "../model/problem.js";
import type { SavedTools } from "../model/tool-list.js";
import { ALL_TOOLS, isWorse, type ToolNature } from "../model/tool.js";
import { loadToolLists } from "../settings/tool-lists.js";
import type { Tree } from "../tree/tree.js";

function natureIn(tools: SavedTools | undefined, name: string): ToolNature {
  return hintedNature(name, tools?.get(name)?.hint ?? "none");
}

/** All tools of a server are never taken for less than `write`. */
function runsCode(tools: SavedTools | undefined): boolean {
  return [...(tools?.keys() ?? [])].some((name) => natureIn(tools, name).class === "exec");
}

/** The tools that count as less dangerous under `after`. Where there is no list, their names decide. */
export function loweredTools(before: SavedTools | undefined, after: SavedTools | undefined): string[] {
  const names = unique([...(before?.keys() ?? []), ...(after?.keys() ?? [])]).sort();
  return [
    ...names.filter((name) => isWorse(natureIn(before, name), natureIn(after, name))),
    ...(runsCode(before) && !runsCode(after) ? [ALL_TOOLS] : []),
  ];
}

/** An edit of a list is one of the settings only where later pull requests get off more lightly by it. */
export function toolListChanges(base: Tree, head: Tree, path: string): Difference[] {
  const [before, after] = [base, head].map((tree) => loadToolLists(tree).byPath.get(path));
  const lowered = loweredTools(before, after);
  if (before && after && lowered.length === 0) return [];
  const [old, entry] = [base.entries.get(path), head.entries.get(path)];
  return [
    {
      type: "tool-list",
      kind: "settings-changed",
      subject: null,
      item: path,
      direction: lowered.length > 0 || (before && !after) ? "wider" : "neutral",
      event: !old ? "added" : entry ? "edited" : "removed",
      lowered: lowered.map((name) =>
        name === ALL_TOOLS
          ? { name, before: "exec" }
          : { name, before: natureIn(before, name).class, after: natureIn(after, name).class },
      ),
      at: fileLine(path),
      side: entry ? "head" : "base",
      content: entry?.id,
    },
  ];
}
