import type { Destination } from "./network.js";
import type { Place } from "./problem.js";
import type { Subject } from "./subject.js";

export const TOOL_CLASSES = ["read", "write", "destructive", "exec"] as const;
export type ToolClass = (typeof TOOL_CLASSES)[number];

export const CLASS_SOURCES = ["settings", "catalogue", "list", "name"] as const;

/** In place of a tool's name: every tool that the server has, now or later. */
export const ALL_TOOLS = "*";

export interface ToolNature {
  readonly class: ToolClass;
  /** It can create any workload, and so reach exec and Secrets. */
  readonly escalates: boolean;
  readonly returnsSecrets: boolean;
}

export interface Classified extends ToolNature {
  readonly classFrom: (typeof CLASS_SOURCES)[number];
}

/** A tool in its server's saved list. */
export interface ServedTool {
  readonly nature: Classified;
  /** Once the pull request is merged, and its list may lower a class. */
  readonly later: Classified;
  readonly description: string;
  readonly at: Place;
}

/** How an agent calls a server. An approval of a tool is one of this too. */
export interface ToolRoute {
  readonly url?: string;
  /** The same for every spelling of the URL. */
  readonly address?: string;
  readonly to: Destination;
  /** Each header's name and source, sorted. */
  readonly headers: readonly string[];
  /** The server, or the object that makes it. */
  readonly provider: Subject;
}

export interface Tool extends Classified {
  readonly kind: "tool";
  readonly name: string;
  /** Empty for a tool of the runtime itself. */
  readonly server: Subject;
  readonly route?: ToolRoute;
  /** For a tool of the runtime: the feature that brings it. */
  readonly feature: string;
  readonly builtInServer: boolean;
  /** What its server is known to serve. */
  readonly offers?: readonly string[];
  /** Its server's saved list. */
  readonly served?: ReadonlyMap<string, ServedTool>;
  readonly gated: boolean;
  /** For all tools of a server: a name that its agent gates on any server is gated here too. */
  readonly gatedByName?: boolean;
  readonly owner: Subject;
  /** The sub-agents through which it is reached, ending with its owner. Empty for an agent's own tool. */
  readonly via: readonly Subject[];
  readonly at: Place;
  readonly gateAt?: Place;
}

export function toolKey({ server, name }: Pick<Tool, "server" | "name">): string {
  return `${server}\0${name}`;
}

/** Orders tools by what they can do. */
export function power({ class: toolClass, escalates, returnsSecrets }: ToolNature): number {
  if (toolClass === "exec" || escalates) return 3;
  return toolClass !== "read" ? 2 : Number(returnsSecrets);
}

/** Finer than `power`, which takes `write` and `destructive` alike. */
export function isWorse(one: ToolNature, other: ToolNature): boolean {
  return (
    (power(one) - power(other) || TOOL_CLASSES.indexOf(one.class) - TOOL_CLASSES.indexOf(other.class)) > 0
  );
}
