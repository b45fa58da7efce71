import type { KeyPath } from "../../../model/location.js";
import type { ToolClass } from "../../../model/tool.js";
import type { ResolvedAgent } from "./agent.js";

/** A tool that the runtime adds by itself. `ask_user` and the memory tools are harmless, and left out. */
export interface RuntimeTool {
  readonly name: string;
  readonly class: ToolClass;
  /** The feature that brings it. */
  readonly feature: string;
  readonly keys: KeyPath;
}

const SKILL_TOOLS = {
  skills: "read",
  bash: "exec",
  read_file: "read",
  write_file: "write",
  edit_file: "write",
} as const;
const SHARE_TOOLS = {
  create_share_link: "write",
  list_share_links: "read",
  delete_share_link: "destructive",
} as const;
export const CODE_BLOCKS = "executeCodeBlocks";

export function runtimeTools({ spec, runtime, switches }: ResolvedAgent): RuntimeTool[] {
  if (spec.type === "BYO") return [];
  const bring = (
    feature: string,
    keys: KeyPath | undefined,
    tools: Readonly<Record<string, ToolClass>>,
  ): RuntimeTool[] =>
    keys ? Object.entries(tools).map(([name, toolClass]) => ({ name, class: toolClass, feature, keys })) : [];
  return [
    ...bring("skills", spec.skills.items.length > 0 ? spec.skills.keys : switches.skillsFolder, SKILL_TOOLS),
    ...bring("share links", spec.shareTools, SHARE_TOOLS),
    ...bring("code execution", runtime === "python" ? spec.executeCodeBlocks : undefined, {
      [CODE_BLOCKS]: "exec",
    }),
  ];
}

/** Every name that the runtime takes for itself, since all tools share one name space. */
export function reservedToolNames(agent: ResolvedAgent): string[] {
  const memory = agent.spec.memory ? ["load_memory", "save_memory"] : [];
  return ["ask_user", ...memory, ...runtimeTools(agent).map(({ name }) => name)];
}
