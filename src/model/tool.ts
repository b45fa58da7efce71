export const TOOL_CLASSES = ["read", "write", "destructive", "exec"] as const;
export type ToolClass = (typeof TOOL_CLASSES)[number];

/** In place of a tool's name: every tool that the server has, now or later. */
export const ALL_TOOLS = "*";

export interface ToolNature {
  readonly class: ToolClass;
  /** It can create any workload, and so reach exec and Secrets. */
  readonly escalates: boolean;
  readonly returnsSecrets: boolean;
}
