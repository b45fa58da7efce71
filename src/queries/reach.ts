import { builtInTools } from "../catalogue/built-in-tools.js";
import { toolSet, toolUnder } from "../compare/tool-set.js";
import { classOn } from "../kagent/served-tools.js";
import { resolveServer } from "../kagent/v0/resolve/server.js";
import { groupBy, unique } from "../model/collections.js";
import { grantsOfKind, toolsOf } from "../model/inventory.js";
import type { Subject } from "../model/subject.js";
import { ALL_TOOLS, isWorse, toolKey, type Tool } from "../model/tool.js";
import type { InventoriedEnvironment } from "../review/single-tree.js";

/** A tool that an agent can call, itself or through a sub-agent. */
export interface Reached extends Tool {
  /** For all tools of a server: those that are known. */
  readonly includes?: readonly Tool[];
  /** For all tools of a server: nothing says which it has. */
  readonly isOpenEnded?: boolean;
}

/** One tool, found more than once: its worst class, on its least guarded path. */
function leastGuarded<Found extends Tool>(same: readonly [Found, ...Found[]]): Found {
  const worst = same.reduce((a, b) => (isWorse(b, a) ? b : a));
  const { gated, via } = same.find((tool) => !tool.gated) ?? worst;
  return same.length === 1 ? worst : { ...worst, gated, via };
}

function withIncluded({ model }: InventoriedEnvironment, own: readonly Tool[], entry: Tool): Reached {
  if (entry.name !== ALL_TOOLS) return entry;
  const { offers, served, builtInServer } = entry;
  const [server, tools] = [resolveServer(model, entry.server), toolSet(own)];
  const names = unique([
    ...(offers ?? (builtInServer ? builtInTools().keys() : [])),
    ...(served?.keys() ?? []),
  ]).sort();
  return {
    ...entry,
    includes: names.map((name) => toolUnder(tools, entry, name, classOn(model, server, name))),
    isOpenEnded: !offers && !served,
  };
}

/** `readings` are one environment under each set of settings that counts. Where they differ, the worse is taken. */
export function reachedTools(readings: readonly InventoriedEnvironment[], agent: Subject): Reached[] {
  const found = readings.flatMap((environment) =>
    [[agent, []] as const, ...environment.inventory.below(agent)].flatMap(([holder, via]) => {
      const own = toolsOf(environment.inventory.get(holder));
      return own.map((tool) => withIncluded(environment, own, via.length > 0 ? { ...tool, via } : tool));
    }),
  );
  return [...groupBy(found, toolKey).values()].map((same) => {
    const tool = leastGuarded(same);
    if (!tool.includes) return tool;
    const included = same.flatMap(({ includes = [] }) => includes);
    return {
      ...tool,
      includes: [...groupBy(included, toolKey).values()].map(leastGuarded),
      isOpenEnded: same.some(({ isOpenEnded }) => isOpenEnded),
    };
  });
}

/** A 1.0 agent's shell is no tool of a server, but a question about tools must find it. */
export function shellOf({ inventory }: InventoriedEnvironment, agent: Subject): Tool[] {
  return grantsOfKind(inventory.get(agent), "shell").map(({ at }) => ({
    kind: "tool",
    name: "shell",
    class: "exec",
    classFrom: "catalogue",
    escalates: false,
    returnsSecrets: false,
    server: "",
    feature: "its sandbox",
    builtInServer: false,
    gated: false,
    owner: agent,
    via: [],
    at,
  }));
}
