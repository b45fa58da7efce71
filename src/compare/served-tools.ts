import { ALL_TOOLS, isWorse, toolKey, type ServedTool, type Tool } from "../model/tool.js";
import { toolUnder, type ToolRow, type ToolSet } from "./tool-set.js";

// What a refreshed tool list does to an agent that already used the server.

interface Held {
  readonly tools: ToolSet;
  /** The tool itself, or all tools of its server. */
  readonly entry: Tool;
}

/** The tool as the agent had it. Undefined when the server was known to lack it, or nothing was known of it. */
function formerTool({ tools, entry }: Held, name: string, now: ServedTool): Tool | undefined {
  if (entry.name === name) return entry;
  const nature = entry.served?.get(name)?.nature;
  if (nature) return toolUnder(tools, entry, name, nature);
  const isGained = (entry.served ?? entry.offers) !== undefined && !entry.offers?.includes(name);
  return isGained ? undefined : toolUnder(tools, entry, name, now.nature);
}

function rowsOf(before: Held, after: Held, name: string, now: ServedTool): ToolRow[] {
  const tool = toolUnder(after.tools, after.entry, name, now.nature);
  const had = formerTool(before, name, now);
  const { at, description } = now;
  if (!had) return [{ kind: "tool-added", tool, at, descriptions: ["", description] }];
  const rows: ToolRow[] = [];
  if (isWorse(tool, had)) rows.push({ kind: "tool-added", tool, had, at });
  else if (isWorse(tool, now.later))
    rows.push({ kind: "tool-class-lowered", tool: { ...tool, ...now.later }, had, at });
  // A first list has nothing to be compared with.
  const described = before.entry.served && (before.entry.served.get(name)?.description ?? "");
  if (described !== undefined && described !== description)
    rows.push({ kind: "tool-description-changed", tool, had, at, descriptions: [described, description] });
  return rows;
}

function lostRows({ tools, entry }: Held, kept: ReadonlyMap<string, ServedTool>): ToolRow[] {
  return [...(entry.served ?? [])]
    .filter(([name]) => !kept.has(name))
    .map(([name, { nature, at }]) => ({
      kind: "tool-removed",
      tool: toolUnder(tools, entry, name, nature),
      at,
      side: "base",
    }));
}

export function servedRows(before: ToolSet, after: ToolSet): ToolRow[] {
  const rows: ToolRow[] = [];
  for (const entry of after.values()) {
    const { served, server }: Tool = entry;
    if (!served) continue;
    const isAll = entry.name === ALL_TOOLS;
    const all = before.get(toolKey({ server, name: ALL_TOOLS }));
    for (const name of isAll ? served.keys() : [entry.name]) {
      const former = before.get(toolKey({ server, name })) ?? all;
      const now: ServedTool | undefined = served.get(name);
      if (former && now && former.served !== served)
        rows.push(...rowsOf({ tools: before, entry: former }, { tools: after, entry }, name, now));
    }
    if (isAll && all) for (const row of lostRows({ tools: before, entry: all }, served)) rows.push(row);
  }
  return rows;
}
