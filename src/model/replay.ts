import type { Prose } from "./prose.js";
import type { Verdict } from "./review.js";
import type { Risk } from "./risk.js";

/** `refused` is input past a limit, which never passes. `skipped` is the oldest commit of a shallow clone. */
export type ReplayVerdict = Verdict | "refused" | "skipped";

/** A past commit, reviewed against its first parent. */
export interface ReplayedCommit {
  readonly commit: string;
  /** When it was committed, in ISO 8601. */
  readonly date: string;
  readonly author: string;
  readonly verdict: ReplayVerdict;
  /** Null when there was no review. */
  readonly risk: Risk | null;
  /** The first new error, else the riskiest change. Empty when there is neither. */
  readonly summary: Prose;
}

export interface ReplayTotals {
  readonly commits: number;
  readonly blocked: number;
  readonly verdicts: Readonly<Record<string, number>>;
  readonly risks: Readonly<Record<string, number>>;
}
