import type { Difference } from "../model/difference.js";
import { code, codeList, type Prose } from "../model/prose.js";
import { nameOf } from "../model/subject.js";
import { ALL_TOOLS, type Classified, type Tool } from "../model/tool.js";

function describeClass({ class: toolClass, escalates, returnsSecrets, classFrom }: Classified): string {
  const extra = escalates
    ? "can create any workload"
    : returnsSecrets && toolClass === "read"
      ? "can return Secrets"
      : "";
  return [toolClass, extra, classFrom === "name" ? "guessed" : classFrom === "list" ? "by its server" : ""]
    .filter(Boolean)
    .join(", ");
}

/** "`get_page` on `wiki` (read)" */
export function describeTool(tool: Tool): Prose {
  if (tool.name === ALL_TOOLS) return `all tools of ${code(nameOf(tool.server))}`;
  const source = tool.server ? `on ${code(nameOf(tool.server))}` : `from ${tool.feature}`;
  return `${code(tool.name)} ${source} (${describeClass(tool)})`;
}

export function describeGate({ gated, class: toolClass }: Pick<Tool, "gated" | "class">): Prose {
  return gated ? "asks first" : toolClass === "read" ? "allowed" : "runs unasked";
}

/** `says` follows the agent's name. */
export function describeToolChange({ kind, tool, had, listed }: Difference & { type: "tool" }): {
  says: Prose;
  before: Prose;
  after: Prose;
} {
  const [what, gate, hadGate] = [describeTool(tool), describeGate(tool), had ? describeGate(had) : ""];
  const through =
    tool.via.length > 0 ? `, through ${tool.via.map((agent) => code(nameOf(agent))).join(" → ")}` : "";
  switch (kind) {
    case "tool-added": {
      const how = tool.gated ? " with approval" : tool.class === "read" ? "" : " without asking anyone";
      const before = listed ? `only ${codeList(listed, 3)}` : had ? `${hadGate} (${describeClass(had)})` : "";
      return { says: `can now call ${what}${how}${through}`, before, after: gate };
    }
    case "approval-removed":
      return {
        says: `can now call ${what} without asking anyone${through}`,
        before: hadGate,
        after: "runs unasked",
      };
    case "approval-added":
      return { says: `now asks before it calls ${what}`, before: hadGate, after: gate };
    case "tools-restricted": {
      const only = `only ${codeList(listed ?? [])}`;
      return {
        says: `can now call ${only} on ${code(nameOf(tool.server))}`,
        before: "all tools",
        after: only,
      };
    }
    case "tool-class-lowered":
      return {
        says: `keeps ${what}, which counts as less dangerous once this is merged`,
        before: had?.class ?? "",
        after: tool.class,
      };
    case "tool-description-changed":
      return {
        says: `reads a changed description of ${what}`,
        before: "earlier description",
        after: "changed description",
      };
    case "tool-removed":
      return { says: `can no longer call ${what}`, before: gate, after: "" };
  }
}
