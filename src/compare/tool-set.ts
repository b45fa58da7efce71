import type { Difference } from "../model/difference.js";
import { ALL_TOOLS, toolKey, type Classified, type Tool } from "../model/tool.js";

export type ToolSet = ReadonlyMap<string, Tool>;

export type ToolRow = Pick<
  Difference & { type: "tool" },
  "kind" | "tool" | "had" | "listed" | "descriptions"
> &
  Partial<Pick<Difference, "at" | "side">>;

export function toolSet(tools: readonly Tool[]): ToolSet {
  return new Map(tools.map((tool) => [toolKey(tool), tool]));
}

/** How a set holds a tool: by name, or as one of all the tools of its server. */
export function heldIn(tools: ToolSet, tool: Tool): Tool | undefined {
  const named = tools.get(toolKey(tool));
  const all = tools.get(toolKey({ server: tool.server, name: ALL_TOOLS }));
  if (!all || named?.owner === all.owner) return named;
  // Approval goes by bare name, so another entry of the same agent can gate it.
  const gate = all.gatedByName
    ? [...tools.values()].find(({ name, owner, gated }) => gated && name === tool.name && owner === all.owner)
    : all.gated
      ? all
      : undefined;
  return gate && named ? named : { ...tool, gated: gate !== undefined, gateAt: gate?.gateAt };
}

/** One of the tools that `entry` stands for, with the gate that applies to it. */
export function toolUnder(tools: ToolSet, entry: Tool, name: string, nature: Classified): Tool {
  const tool = { ...entry, ...nature, name };
  const { gated, gateAt } = heldIn(tools, tool) ?? entry;
  return { ...tool, gated, gateAt };
}
