import type { Prose } from "./prose.js";
import type { Change, Review, Waived } from "./review.js";
import type { Risk } from "./risk.js";
import type { Subject } from "./subject.js";

/** How a change came to be on its branch. The last two are all that can be told of some without a signed record. */
export const OUTCOMES = [
  "no-approval-needed",
  "approved",
  "overridden",
  "bypassed",
  "not-enforced",
  "stale-check",
  "check-passed",
  "unknown",
] as const;
export type MergeOutcome = (typeof OUTCOMES)[number];

export const BYPASSES = [
  "direct-push",
  "force-push",
  "red-check",
  "missing-check",
  "unfinished-check",
  "altered-merge",
] as const;
export type Bypass = (typeof BYPASSES)[number];

/** A change as the signed record keeps it. */
export interface Widening {
  readonly kind: string;
  readonly subject: Subject | null;
  readonly affects: readonly Subject[];
  readonly item: string;
  readonly summary: Prose;
  readonly risk: Risk;
  readonly environments: readonly string[];
  readonly needsApproval: boolean;
  readonly waived?: Waived;
}

/** What needs approval or was waived counts whatever its direction, as does what could not be analysed. */
function isEvidence({ direction, needsApproval, waived, kind }: Change): boolean {
  return direction === "wider" || needsApproval || waived !== undefined || kind === "not-analysed";
}

export function wideningsOf({ changes }: Review): Widening[] {
  return changes
    .filter(isEvidence)
    .map(({ kind, subject, affects, item, summary, risk, environments, needsApproval, waived }) => ({
      ...{ kind, subject, affects, item, summary, risk, environments, needsApproval, waived },
    }));
}

/** One agent's part in one widening. */
export interface AuditRow {
  readonly time: string;
  readonly repository: string;
  readonly commit: string;
  readonly pullRequest: number | null;
  readonly author: string;
  /** Who merged or pushed it. */
  readonly landedBy: string | null;
  /** Null when the change reaches no agent that can be named. */
  readonly agent: Subject | null;
  /** The object that was changed. */
  readonly subject: Subject | null;
  readonly kind: string;
  readonly item: string;
  readonly gained: Prose;
  readonly risk: Risk;
  readonly environments: readonly string[];
  readonly needsApproval: boolean;
  readonly outcome: MergeOutcome;
  readonly approvers: readonly string[];
  readonly approversFrom: "record" | "github-reviews" | null;
  readonly override: { readonly login: string; readonly reason: string } | null;
  readonly waiver: Waived | null;
  readonly bypass: Bypass | null;
  readonly record: "verified" | "unverifiable" | "absent";
  readonly changesFrom: "record" | "git";
}

/** A commit, or all or the rest of a repository, whose rows are missing. */
export interface AuditGap {
  readonly repository: string;
  readonly time: string | null;
  readonly commit: string | null;
  readonly pullRequest: number | null;
  readonly reason: Prose;
}

export function repositoryGap(repository: string, reason: Prose): AuditGap {
  return { repository, time: null, commit: null, pullRequest: null, reason };
}

export interface Audit {
  readonly repositories: readonly string[];
  /** Both are inclusive. */
  readonly since: string | null;
  readonly until: string | null;
  readonly rows: readonly AuditRow[];
  readonly gaps: readonly AuditGap[];
}
