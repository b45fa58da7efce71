import type { Unread } from "./agent-list.js";
import type { Subject } from "./subject.js";
import type { ToolClass } from "./tool.js";

/** What a repository's settings might say. No name in it can act as a pattern or holds a credential. */
export interface Proposal {
  readonly outsideHosts: readonly string[];
  readonly external: readonly Subject[];
  /** What seems external may be defined in one of these. */
  readonly unread: readonly Unread[];
  readonly guessedTools: readonly {
    readonly server: Subject;
    readonly name: string;
    readonly class: ToolClass;
  }[];
}
