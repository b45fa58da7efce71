import * as z from "zod";
import { lazy } from "../model/collections.js";
import { TOOL_CLASSES, type ToolNature } from "../model/tool.js";
import { readData } from "./data.js";

const Names = z.array(z.string());
const ToolCatalogue = z.strictObject({
  groups: z.record(z.string(), z.partialRecord(z.enum(TOOL_CLASSES), Names)),
  escalates: Names,
  returnsSecrets: Names,
  writesEvenWhenReadOnly: Names,
});

export interface BuiltInTool extends ToolNature {
  /** What the server's `--tools` flag switches on. */
  readonly group: string;
  readonly servedWhenReadOnly: boolean;
}

/** The tools of kagent's own tool server, by name. */
export const builtInTools = lazy((): ReadonlyMap<string, BuiltInTool> => {
  const catalogue = ToolCatalogue.parse(readData("catalogue/tools"));
  const tools = new Map<string, BuiltInTool>();
  for (const [group, classes] of Object.entries(catalogue.groups)) {
    for (const toolClass of TOOL_CLASSES) {
      for (const name of classes[toolClass] ?? []) {
        tools.set(name, {
          group,
          class: toolClass,
          escalates: catalogue.escalates.includes(name),
          returnsSecrets: catalogue.returnsSecrets.includes(name),
          servedWhenReadOnly: toolClass === "read" || catalogue.writesEvenWhenReadOnly.includes(name),
        });
      }
    }
  }
  return tools;
});
