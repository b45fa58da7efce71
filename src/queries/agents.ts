import { summarise } from "../capabilities/byo.js";
import { ANYWHERE } from "../capabilities/held/identity.js";
import type { Scene } from "../capabilities/scene.js";
import { power } from "../capabilities/tool-class.js";
import { describeTool, type Tool } from "../capabilities/tools.js";
import { isUnderReview } from "../kagent/cluster.js";
import { AGENT_KINDS } from "../kagent/kinds.js";
import type { ResolvedAgent } from "../kagent/v0/resolve/agent.js";
import { newCache } from "../review/cache.js";
import { findLines } from "../manifests/locate.js";
import { placeOf } from "../manifests/manifest.js";
import { compareText, groupBy, unique } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import {
  isCalled,
  unreadPaths,
  type ListedAgent,
  type AgentList,
  type ListedTool,
} from "../model/agent-list.js";
import { nearest } from "../model/nearest.js";
import { codeList } from "../model/prose.js";
import { redact } from "../model/secrets.js";
import { nameOf } from "../model/subject.js";
import { ALL_TOOLS } from "../model/tool.js";
import type { Tree } from "../tree/tree.js";
import { baseConfigOf, stage } from "../review/stage.js";
import { unreadParts } from "./unread.js";

export interface AgentsInput {
  readonly tree: Tree;
  /** Where the settings come from, if not from `tree`. */
  readonly base?: Tree;
  readonly name?: string;
  /** Only the agents that can call it, or may: a BYO agent's tools are unknown. */
  readonly tool?: string;
  readonly now: Date;
}

function mayBe(tool: Tool, name: string | undefined): boolean {
  return (
    name === undefined ||
    tool.name === name ||
    (tool.name === ALL_TOOLS && (tool.offers?.includes(name) ?? true))
  );
}

function heldTool(tool: Tool): ListedTool {
  const { name, server, class: toolClass, classFrom, escalates, returnsSecrets, gated, via } = tool;
  return {
    name,
    server: server || null,
    class: toolClass,
    classFrom,
    escalates,
    returnsSecrets,
    gated,
    via,
    summary: describeTool(tool),
  };
}

function inventoryOf(
  scene: Scene,
  agent: ResolvedAgent,
  wanted: string | undefined,
): Omit<ListedAgent, "environments" | "location"> {
  const { subject } = agent.object;
  const tools = [...scene.effectiveTools(subject).values()].filter((tool) => mayBe(tool, wanted));
  const held = wanted === undefined ? scene.capabilities(subject) : [];
  const summary = summarise(scene, agent);
  return {
    ...summary,
    facts: (wanted === undefined ? summary.facts : []).map(({ label, text }) => ({
      label,
      text: redact(text),
    })),
    tools: tools.sort((a, b) => power(b) - power(a) || Number(a.gated) - Number(b.gated)).map(heldTool),
    capabilities: held
      .filter(({ kind, grants }) => kind !== "prompt" && !grants.includes(ANYWHERE))
      .map(({ kind, item, does }) => ({ kind, item: redact(item), summary: redact(does) })),
    callers: scene.graph.agentsAbove(subject),
  };
}

/** What each agent can do. An agent that is the same in several environments is listed once. */
export function listAgents({ tree, base = tree, name, tool, now }: AgentsInput): AgentList {
  const cache = newCache();
  const ground = baseConfigOf(base, now, cache);
  const staging = stage(undefined, tree, ground, { cache });
  const unread = unreadParts(ground.policy, staging);
  const all = [...staging.head.values()].flatMap(({ environment, scene }) =>
    AGENT_KINDS.flatMap((kind) => scene.cluster.ofKind(kind)).flatMap(({ subject }) => {
      const agent = scene.agent(subject);
      const assumed =
        agent?.object.provenance === "assumed" &&
        (name !== undefined ||
          scene.graph.users(subject).some((user) => isUnderReview(scene.cluster.objects.get(user))));
      return agent && (isUnderReview(agent.object) || assumed)
        ? [{ environment: environment.name, scene, agent }]
        : [];
    }),
  );
  const named = all.filter(({ agent }) => name === undefined || isCalled(agent.object.subject, name));
  if (name !== undefined && named.length === 0) {
    const meant = nearest(
      name,
      all.map(({ agent }) => nameOf(agent.object.subject)),
      3,
    );
    const paths = unreadPaths(unread);
    const doubt = paths.length > 0 ? ` It may be in what could not be read: ${codeList(paths)}.` : "";
    throw new InputError(`There is no agent named ${name}.${meant ? ` Did you mean ${meant}?` : ""}${doubt}`);
  }
  const found = named
    .map((each) => ({
      ...each,
      at: placeOf(each.agent.object),
      inventory: inventoryOf(each.scene, each.agent, tool),
    }))
    .filter(({ inventory }) => tool === undefined || inventory.tools.length > 0 || inventory.type === "BYO");
  const lines = findLines(
    tree,
    found.map(({ at }) => at),
  );
  const agents = [...groupBy(found, ({ inventory }) => JSON.stringify(inventory)).values()]
    .map((same): ListedAgent => {
      const [{ agent, at, inventory }] = same;
      const location = isUnderReview(agent.object)
        ? ({ path: at.path, line: lines.get(at) ?? 1, side: "head" } as const)
        : null;
      return {
        ...inventory,
        environments: unique(same.map(({ environment }) => environment)).sort(),
        location,
      };
    })
    .sort((a, b) => compareText(a.subject, b.subject));
  return { agents, unread };
}
