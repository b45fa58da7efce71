import * as z from "zod";
import { lazy } from "../model/collections.js";
import { TOOL_CLASSES, type ToolClass, type ToolNature } from "../model/tool.js";
import { readCatalogue } from "./read.js";

const Names = z.array(z.string());
const ToolCatalogue = z.strictObject({
  groups: z.record(z.string(), z.partialRecord(z.enum(TOOL_CLASSES), Names)),
  escalates: Names,
  returnsSecrets: Names,
  writesEvenWhenReadOnly: Names,
  addedInV1: z.record(z.string(), z.string()),
  api: z.partialRecord(z.enum(TOOL_CLASSES), Names),
});

const toolCatalogue = lazy(() => readCatalogue("tools", ToolCatalogue));

export interface BuiltInTool extends ToolNature {
  /** What the server's `--tools` flag switches on. */
  readonly group: string;
  readonly servedWhenReadOnly: boolean;
  readonly addedInV1?: true;
}

/** The tools of kagent's own tool server, by name. */
export const builtInTools = lazy((): ReadonlyMap<string, BuiltInTool> => {
  const catalogue = toolCatalogue();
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
  const read = { class: "read", escalates: false, returnsSecrets: false, servedWhenReadOnly: true } as const;
  for (const [name, group] of Object.entries(catalogue.addedInV1))
    tools.set(name, { ...read, group, addedInV1: true });
  return tools;
});

/** The class of a tool of `kagent-api`. */
export function apiToolClass(tool: string): ToolClass {
  const { api } = toolCatalogue();
  const matches = (pattern: string): boolean => new RegExp(`^${pattern}$`).test(tool);
  return TOOL_CLASSES.findLast((each) => api[each]?.some(matches)) ?? "write";
}
