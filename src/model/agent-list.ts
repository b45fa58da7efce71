import { unique } from "./collections.js";
import type { Location } from "./location.js";
import type { Prose } from "./prose.js";
import type { AgentSummary } from "./review.js";
import { nameOf, qualifiedName, type Subject } from "./subject.js";
import type { ToolNature } from "./tool.js";

export interface ListedTool extends ToolNature {
  readonly name: string;
  /** Null for a tool of the runtime itself. */
  readonly server: Subject | null;
  readonly classFrom: "settings" | "catalogue" | "name";
  readonly gated: boolean;
  readonly via: readonly Subject[];
  readonly summary: Prose;
}

/** A server or model, and the objects of the repository that stand behind it, nearest first. */
export interface ListedDependency {
  readonly subject: Subject;
  readonly behind: readonly { readonly subject: Subject; readonly images: readonly string[] }[];
}

/** All that one agent can do. */
export interface ListedAgent extends AgentSummary {
  readonly environments: readonly string[];
  /** Null for an agent that the chart is assumed to install. */
  readonly location: Location | null;
  /** Its own and its sub-agents'. */
  readonly tools: readonly ListedTool[];
  readonly capabilities: readonly { readonly kind: string; readonly item: string; readonly summary: Prose }[];
  readonly dependencies: readonly ListedDependency[];
  readonly callers: readonly Subject[];
}

/** A file, build or remote source that we could not see into. */
export interface Unread {
  readonly path: string;
  readonly message: Prose;
}

export function unreadPaths(unread: readonly Unread[]): string[] {
  return unique(unread.map(({ path }) => path));
}

export interface AgentList {
  readonly agents: readonly ListedAgent[];
  readonly unread: readonly Unread[];
}

/** `name` may be a name, `namespace/name` or a whole subject. */
export function isCalled(subject: Subject, name: string): boolean {
  return [subject, qualifiedName(subject), nameOf(subject)].includes(name);
}
