import type { Doubt } from "../model/agent-list.js";
import { groupBy, unique } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { code, codeList, type Prose } from "../model/prose.js";
import { redact } from "../model/secrets.js";
import { qualifiedName, withoutGroup, type Subject } from "../model/subject.js";
import type { Tool } from "../model/tool.js";
import { canDoAsMuch, hasUnknownHost, type Selection, type ToolFilter } from "./tool-filter.js";

/** One reason why the answer for one agent may be incomplete. */
export interface AgentDoubt {
  readonly reason: Doubt["reason"];
  readonly agent: Subject;
  /** A server or a sub-agent. */
  readonly about: Subject;
  readonly tool?: string;
}

const WORDING: Readonly<Record<Doubt["reason"], (about: Prose, tools: Prose) => Prose>> = {
  byo: (about) => `${about} is a BYO agent, whose tools are in its image.`,
  "unseen-agent": (about) => `The sub-agent ${about} is not in what was read, so its tools are unknown.`,
  "unknown-list": (about) =>
    `Which tools ${about} has is unknown, so all of them may include any. Save its list with \`kagent-review tools import\`.`,
  "unseen-server": (about) => `The address of ${about} is not in what was read, so it may be any server.`,
  "guessed-class": (about, tools) => `The class of ${tools} on ${about} is guessed from the name.`,
  "stronger-tool": (about, tools) =>
    `With ${tools} on ${about}, code or any workload can be run. That is another class, and can do as much.`,
};

export function doubtsAbout(
  inventory: InventoryIndex,
  agent: Subject,
  { tools, otherClasses }: Selection,
  { classes }: ToolFilter,
): AgentDoubt[] {
  const ofAgents = [agent, ...inventory.below(agent).keys()].flatMap((about): AgentDoubt[] => {
    const type = inventory.get(about)?.agent?.type;
    return type === "Declarative" ? [] : [{ reason: type ? "byo" : "unseen-agent", agent, about }];
  });
  const of = (reason: Doubt["reason"], some: readonly Tool[]): AgentDoubt[] =>
    some.map(({ server, name }) => ({ reason, agent, about: server || agent, tool: name }));
  const classed = classes ? [...tools.flatMap((tool) => tool.includes ?? tool), ...otherClasses] : [];
  return [
    ...ofAgents,
    ...of(
      "unknown-list",
      tools.filter(({ isOpenEnded }) => isOpenEnded),
    ),
    ...of("unseen-server", [...tools, ...otherClasses].filter(hasUnknownHost)),
    ...of(
      "guessed-class",
      classed.filter(({ classFrom }) => classFrom === "name"),
    ),
    ...of(
      "stronger-tool",
      otherClasses.filter((tool) => canDoAsMuch(tool, classes)),
    ),
  ];
}

/** One for each reason and server or sub-agent, with the agents that it concerns. */
export function joinDoubts(all: readonly AgentDoubt[]): Doubt[] {
  return [...groupBy(all, ({ reason, about }) => `${reason} ${withoutGroup(about)}`).values()].map((same) => {
    const [{ reason, about }] = same;
    const tools = codeList(unique(same.flatMap(({ tool }) => tool ?? [])).sort());
    return {
      reason,
      agents: unique(same.map(({ agent }) => withoutGroup(agent))).sort(),
      message: redact(WORDING[reason](code(qualifiedName(withoutGroup(about))), tools)),
    };
  });
}
