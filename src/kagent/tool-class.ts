import { apiToolClass, builtInTools } from "../catalogue/built-in-tools.js";
import { memoize } from "../model/collections.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import type { ToolList } from "../model/tool-list.js";
import { ALL_TOOLS, power, TOOL_CLASSES, type Classified } from "../model/tool.js";
import { nameMatcher, patternIndex } from "../settings/patterns.js";
import type { Settings } from "../settings/settings.js";
import { guessNature, hintedNature } from "./tool-name.js";

/** What a tool's class depends on. */
interface ToolServer {
  readonly subject: Subject;
  readonly builtIn: boolean;
  readonly isApi?: boolean;
  readonly offers?: readonly string[];
  readonly list?: ToolList;
}

export type Classifier = (server: ToolServer, tool: string) => Classified;

export function toolClassifier(settings: Settings): Classifier {
  // An exact name beats a pattern, and a longer pattern a shorter.
  const breadth = (pattern: string): number => (/[*?]/.test(pattern) ? 1000 - pattern.length : 0);
  const declared = Object.entries(settings.tools)
    .flatMap(([server, tools]) =>
      Object.entries(tools).map(([tool, toolClass]) => ({
        server,
        isTool: nameMatcher([tool]),
        toolClass,
        breadth: breadth(tool) * 1000 + breadth(server),
      })),
    )
    .sort((a, b) => a.breadth - b.breadth);
  const onServer = patternIndex(declared, ({ server }) => server);
  const declaredFor = memoize((server: Subject) => onServer(withoutGroup(server)));
  const guess = memoize((tool: string): Classified => ({ ...guessNature(tool), classFrom: "name" }));

  function unknownTool({ list }: ToolServer, tool: string): Classified {
    const hint = list?.hints.get(tool) ?? "none";
    const nature = hint === "none" ? undefined : hintedNature(tool, hint);
    return nature?.class === hint ? { ...nature, classFrom: "list" } : guess(tool);
  }

  function classify(server: ToolServer, tool: string): Classified {
    if (tool === ALL_TOOLS) return worstOf(server);
    const setting = declaredFor(server.subject).find(({ isTool }) => isTool(tool));
    if (setting)
      return { class: setting.toolClass, escalates: false, returnsSecrets: false, classFrom: "settings" };
    if (server.isApi)
      return { class: apiToolClass(tool), escalates: false, returnsSecrets: false, classFrom: "catalogue" };
    const known = builtInTools().get(tool);
    // A gateway may stand before the built-in server, so a known name is never taken for less than it is.
    if (!known || (!server.builtIn && power(known) <= power(unknownTool(server, tool))))
      return unknownTool(server, tool);
    return {
      class: known.class,
      escalates: known.escalates,
      returnsSecrets: known.returnsSecrets,
      classFrom: "catalogue",
    };
  }

  /** A server can add tools at any time, so all of them is never just `read`. */
  function worstOf(server: ToolServer): Classified {
    if (server.isApi && !server.offers) return classify(server, "start_sandbox_process");
    // A saved list may be stale, so it only adds to what else is known.
    const names = [
      ...(server.offers ?? (server.builtIn ? builtInTools().keys() : [])),
      ...(server.list?.hints.keys() ?? []),
    ];
    const tools = names.filter((name) => name !== ALL_TOOLS).map((name) => classify(server, name));
    return {
      class:
        TOOL_CLASSES.findLast((each) => each === "write" || tools.some((tool) => tool.class === each)) ??
        "write",
      escalates: tools.some(({ escalates }) => escalates),
      returnsSecrets: tools.some(({ returnsSecrets }) => returnsSecrets),
      classFrom: server.builtIn ? "catalogue" : server.list?.tools ? "list" : "name",
    };
  }

  return classify;
}
