import type { BlockContent } from "mdast";
import { kindAndName } from "../describe/dependency.js";
import { describeGate } from "../describe/tool.js";
import {
  unreadPaths,
  type AgentList,
  type ListedAgent,
  type ListedDependency,
  type ListedTool,
} from "../model/agent-list.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import { nameOf, qualifiedName } from "../model/subject.js";
import { bullets, heading, inline, paragraph, serialise, table } from "./nodes.js";
import { longestThatFits } from "./shrink.js";
import { sentence } from "./text.js";
import { place } from "./wording.js";

const INCOMPLETE = "This may be incomplete:";

function title({ subject, type }: ListedAgent): Prose {
  return `${code(qualifiedName(subject))} (${type})`;
}

function whereabouts({ location, environments, callers, type }: ListedAgent): Prose {
  const where = location ? code(place(location)) : "assumed to come with the kagent chart";
  const named = environments.join() === "default" ? "" : `, in ${codeList(environments)}`;
  return `${where}${named}${callers.length > 0 && type !== "BYO" ? `; reachable through ${codeList(callers.map(nameOf))}` : ""}`;
}

function path({ via }: ListedTool): Prose {
  return via.map((agent) => code(nameOf(agent))).join(" → ");
}

function standsBehind({ subject, behind }: ListedDependency): Prose {
  const objects = behind.map(
    (each) =>
      `${kindAndName(each.subject)}${each.images.length > 0 ? ` (${each.images.map((image) => code(image)).join(", ")})` : ""}`,
  );
  return `behind ${code(nameOf(subject))}: ${objects.join(", ")}`;
}

function remarks({ type, tools, facts, capabilities, dependencies }: ListedAgent): Prose[] {
  if (type === "BYO") {
    const more = capabilities.filter(({ kind }) => !/^(image|command|service-account|egress)$/.test(kind));
    return [
      "its tools are in its image, so they cannot be listed",
      ...facts.map(({ label, text }) => `${label}: ${text}`),
      ...more.map(({ summary }) => summary),
    ];
  }
  return [
    ...(tools.length === 0 ? ["has no tools"] : []),
    ...capabilities.map(({ summary }) => summary),
    ...dependencies.map(standsBehind),
  ];
}

/** A filter's answer names what matched among all tools of a server. */
function toolsShown({ tools }: ListedAgent, showsIncluded: boolean): readonly ListedTool[] {
  if (!showsIncluded) return tools;
  return tools.flatMap((tool) => {
    const included = (tool.includes ?? []).map((each) => ({
      ...each,
      summary: `${each.summary}, among all its tools`,
    }));
    return tool.listKnown && included.length > 0 ? included : [tool, ...included];
  });
}

function unreadCaveat({ unread }: AgentList): Prose[] {
  return unread.length > 0 ? [`Not all was read of ${codeList(unreadPaths(unread))}.`] : [];
}

function caveats(list: AgentList): Prose[] {
  return [
    ...unreadCaveat(list),
    ...list.incomplete.map(
      ({ message, agents }) => `${message} It concerns ${codeList(agents.map(qualifiedName))}.`,
    ),
  ];
}

/** Empty when the list is complete. */
export function caveatsText(list: AgentList): string {
  const lines = caveats(list).map((caveat) => `  - ${sentence(caveat)}\n`);
  return lines.length > 0 ? `${INCOMPLETE}\n${lines.join("")}` : "";
}

export function agentsText(agents: readonly ListedAgent[], showsIncluded = false): string {
  const blocks = agents.map((agent) => [
    sentence(`${title(agent)} ${whereabouts(agent)}`),
    ...toolsShown(agent, showsIncluded).map(
      (tool) =>
        `  ${describeGate(tool).padEnd(12)}  ${sentence(`${tool.summary}${tool.via.length > 0 ? ` via ${path(tool)}` : ""}`)}`,
    ),
    ...remarks(agent).map((remark) => `  = ${sentence(remark)}`),
  ]);
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function agentBlocks(agent: ListedAgent, most: number): BlockContent[] {
  const rows = [
    ["Tool", "Gate", "Via"],
    ...agent.tools.slice(0, most).map((tool) => [tool.summary, describeGate(tool), path(tool)]),
  ];
  const listed = remarks(agent);
  const leftOut = Math.max(agent.tools.length - most, 0) + Math.max(listed.length - most, 0);
  return [
    heading(title(agent)),
    paragraph(whereabouts(agent)),
    ...(rows.length > 1 ? [table(rows.map((cells) => cells.map(inline)))] : []),
    ...(listed.length > 0 && most > 0 ? [bullets(listed.slice(0, most).map(inline))] : []),
    ...(leftOut > 0
      ? [paragraph(`${count(leftOut, "line")} left out. \`kagent-review agents\` prints them all.`)]
      : []),
  ];
}

/** The most powerful tools come first, so they are the last to go when it must shrink. */
export function agentsMarkdown(list: AgentList, maxBytes = Infinity, showsIncluded = false): string {
  const agents = list.agents.map((agent) => ({ ...agent, tools: toolsShown(agent, showsIncluded) }));
  const doubts = caveats(list);
  const caveat = (most: number): BlockContent[] =>
    doubts.length > 0 ? [paragraph(INCOMPLETE), bullets(doubts.slice(0, Math.max(most, 1)).map(inline))] : [];
  const longest = agents.reduce(
    (most, agent) => Math.max(most, agent.tools.length, remarks(agent).length),
    doubts.length,
  );
  const render = (most: number): string =>
    serialise([...caveat(most), ...agents.flatMap((agent) => agentBlocks(agent, most))]);
  return (
    longestThatFits(longest, maxBytes, render) ??
    serialise([paragraph(`${count(agents.length, "agent")} have that name. Add the namespace.`)])
  );
}
