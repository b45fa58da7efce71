import { builtInTools } from "../catalogue/built-in-tools.js";
import type { Server } from "../kagent/v0/resolve/server.js";
import { memoize } from "../model/collections.js";
import { ALL_TOOLS, TOOL_CLASSES, type ToolNature } from "../model/tool.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { guessNature } from "./tool-name.js";

export interface Classified extends ToolNature {
  readonly classFrom: "settings" | "catalogue" | "name";
}

export type Classifier = (server: Server, tool: string) => Classified;

/** Orders tools by what they can do. */
export function power({ class: toolClass, escalates, returnsSecrets }: ToolNature): number {
  if (toolClass === "exec" || escalates) return 3;
  return toolClass !== "read" ? 2 : Number(returnsSecrets);
}

export function toolClassifier(settings: Settings): Classifier {
  // An exact name beats a pattern, and a longer pattern a shorter.
  const breadth = (pattern: string): number => (/[*?]/.test(pattern) ? 1000 - pattern.length : 0);
  const declared = Object.entries(settings.tools)
    .flatMap(([server, tools]) =>
      Object.entries(tools).map(([tool, toolClass]) => ({
        isServer: nameMatcher([server]),
        isTool: nameMatcher([tool]),
        toolClass,
        breadth: breadth(tool) * 1000 + breadth(server),
      })),
    )
    .sort((a, b) => a.breadth - b.breadth);
  const guess = memoize((tool: string): Classified => ({ ...guessNature(tool), classFrom: "name" }));

  function classify(server: Server, tool: string): Classified {
    if (tool === ALL_TOOLS) return worstOf(server);
    const setting = declared.find(({ isServer, isTool }) => isServer(server.subject) && isTool(tool));
    if (setting)
      return { class: setting.toolClass, escalates: false, returnsSecrets: false, classFrom: "settings" };
    const known = builtInTools().get(tool);
    // A gateway may stand before the built-in server, so a known name is never taken for less than it is.
    if (!known || (!server.builtIn && power(known) <= power(guess(tool)))) return guess(tool);
    return {
      class: known.class,
      escalates: known.escalates,
      returnsSecrets: known.returnsSecrets,
      classFrom: "catalogue",
    };
  }

  /** A server can add tools at any time, so all of them is never just `read`. */
  function worstOf(server: Server): Classified {
    const names = server.offers ?? (server.builtIn ? [...builtInTools().keys()] : []);
    const tools = names.filter((name) => name !== ALL_TOOLS).map((name) => classify(server, name));
    return {
      class:
        TOOL_CLASSES.findLast((each) => each === "write" || tools.some((tool) => tool.class === each)) ??
        "write",
      escalates: tools.some(({ escalates }) => escalates),
      returnsSecrets: tools.some(({ returnsSecrets }) => returnsSecrets),
      classFrom: server.builtIn ? "catalogue" : "name",
    };
  }

  return classify;
}
