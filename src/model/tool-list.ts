import type { Place } from "./problem.js";

/** What a tool's annotations say, mildest first. With `none`, its name decides. */
export const HINTS = ["read", "none", "write", "destructive"] as const;
export type Hint = (typeof HINTS)[number];

export interface SavedTool {
  /** With those of its parameters: all that the model is told in words. */
  readonly description: string;
  readonly hint: Hint;
  readonly at: Place;
}

/** A server's answer to `tools/list`, by name. */
export type SavedTools = ReadonlyMap<string, SavedTool>;

/** What saved lists say of one server. */
export interface ToolList {
  /** Undefined when only hints are known. */
  readonly tools?: SavedTools;
  /** What classes go by. These can be stricter than the hints in `tools`, and name more tools. */
  readonly hints: ReadonlyMap<string, Hint>;
}

export function stricterHint(one: Hint, other: Hint): Hint {
  return HINTS.indexOf(one) >= HINTS.indexOf(other) ? one : other;
}

export function hintsOf(tools: SavedTools | undefined): Map<string, Hint> {
  return new Map([...(tools ?? [])].map(([name, { hint }]) => [name, hint]));
}
