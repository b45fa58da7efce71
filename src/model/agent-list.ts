import { unique } from "./collections.js";
import type { Location } from "./location.js";
import type { Prose } from "./prose.js";
import type { AgentSummary } from "./review.js";
import { nameOf, qualifiedName, type Subject } from "./subject.js";
import type { Classified } from "./tool.js";

export interface ListedTool extends Classified {
  readonly name: string;
  /** Null for a tool of the runtime itself. */
  readonly server: Subject | null;
  /** Empty when it is unknown, or there is no server. */
  readonly host: string;
  readonly gated: boolean;
  readonly via: readonly Subject[];
  readonly summary: Prose;
  /** For all tools of a server: those that are known and match, and whether its whole list is known. */
  readonly includes?: readonly ListedTool[];
  readonly listKnown?: boolean;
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

/** Why some agents may be able to do more than is listed. */
export interface Doubt {
  readonly reason:
    "byo" | "unseen-agent" | "unknown-list" | "unseen-server" | "guessed-class" | "stronger-tool";
  readonly agents: readonly Subject[];
  readonly message: Prose;
}

export interface AgentList {
  readonly agents: readonly ListedAgent[];
  readonly unread: readonly Unread[];
  readonly incomplete: readonly Doubt[];
}

/** `name` may be a name, `namespace/name` or a whole subject. */
export function isCalled(subject: Subject, name: string): boolean {
  return [subject, qualifiedName(subject), nameOf(subject)].includes(name);
}
