import type { AgentType } from "./inventory.js";
import type { Location } from "./location.js";
import type { Prose } from "./prose.js";
import { compareRisk, type Risk, type Severity } from "./risk.js";
import type { Subject } from "./subject.js";

export type Verdict = "pass" | "needs-approval" | "fail";
export const DIRECTIONS = ["wider", "neutral", "narrower"] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type FindingState = "new" | "existing" | "fixed";

/** An arrow from the subject of a change: a delegation, or a credential on its way. */
export interface Flow {
  /** A subject, or a host. */
  readonly to: string;
  readonly carries: string;
  readonly outside: boolean;
}

/**
 * A certain repair: whole lines of the merged tree's file at `location.path`. Lines are joined by `\n`.
 * Repairs of the same place have equal suggestions, to be applied once.
 */
export interface Suggestion {
  readonly startLine: number;
  readonly endLine: number;
  /** What those lines say now. */
  readonly replaces: string;
  readonly text: string;
}

/** A waiver that lifts a rule from a change. */
export interface Waived {
  readonly rule: string;
  readonly subject: string;
  readonly item?: string;
  readonly environment?: string;
  readonly reason: string;
  /** Its last day. */
  readonly until: string;
}

/** A difference between base and head. */
export interface Change {
  readonly kind: string;
  /** Null for a file that is not an object. */
  readonly subject: Subject | null;
  /** A tool (`*` for all), header, sub-agent or field path. */
  readonly item: string;
  readonly direction: Direction;
  readonly risk: Risk;
  /** The rules that gave the risk. */
  readonly rules: readonly string[];
  /** The sub-agents through which the subject gets it, nearest first. */
  readonly via: readonly Subject[];
  /** Other agents that inherit it. */
  readonly affects: readonly Subject[];
  readonly environments: readonly string[];
  /** A whole sentence that stands alone. */
  readonly summary: Prose;
  readonly location: Location;
  /** The same in three table cells. `before` or `after` is empty when there was, or is, nothing. */
  readonly what: Prose;
  readonly before: Prose;
  readonly after: Prose;
  /** The hunks of a unified diff, for a prompt. */
  readonly diff?: string;
  readonly flow?: Flow;
  readonly suggestion?: Suggestion;
  readonly needsApproval: boolean;
  /** Each must be met. */
  readonly approvals?: readonly ApprovalRule[];
  readonly waived?: Waived;
  /** Hashes of the content, one for each of `environments`, free of paths and lines. */
  readonly fingerprints: readonly string[];
}

/** Something wrong with one tree. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly state: FindingState;
  readonly subject: Subject | null;
  readonly environments: readonly string[];
  readonly message: Prose;
  readonly fix: Prose;
  readonly suggestion?: Suggestion;
  readonly location: Location;
  /** Stays the same when lines move or files are renamed. */
  readonly fingerprint: string;
}

/** What a reviewer should know about an agent that changes. */
export interface AgentSummary {
  readonly subject: Subject;
  readonly type: AgentType;
  /** What reports call it. */
  readonly label: string;
  /** For a BYO agent, whose tools no diff can show: what can be known, and what is left to check. */
  readonly facts: readonly { readonly label: string; readonly text: Prose }[];
}

export interface ApprovalRule {
  readonly count: number;
  /** `@user` or `@org/team`. Empty means anyone with write access. */
  readonly from: readonly string[];
  /** The servers that they own, when that is why they are asked. */
  readonly servers?: readonly Subject[];
}

/** One tier of approval that this review needs. Every tier must be met. */
export interface ApprovalNeed extends ApprovalRule {
  /** The changes that it is needed for. */
  readonly fingerprints: readonly string[];
}

/** The base's settings for the merge gate. */
export interface GatePolicy {
  /** False: report as usual, and always pass the check. */
  readonly enforce: boolean;
  readonly selfApproval: boolean;
  readonly override: boolean;
  readonly riskLabel: boolean;
  /** An organisation's policy applies. */
  readonly hasFloor?: boolean;
}

/** Plain data. Changes come highest risk first; findings new first, then by severity. */
export interface Review {
  readonly verdict: Verdict;
  readonly risk: Risk;
  /** Of the changes that need approval; null if none. */
  readonly digest: string | null;
  readonly changes: readonly Change[];
  readonly findings: readonly Finding[];
  readonly agents: readonly AgentSummary[];
  readonly approvals: readonly ApprovalNeed[];
  readonly policy: GatePolicy;
  /** By fingerprint: the one under which an earlier release recorded approvals of the same edit. */
  readonly formerFingerprints?: Readonly<Record<string, string>>;
  /** With linked repositories: short hashes of all that it rests on in them, or looked for there. See `changedKeys`. */
  readonly reads?: readonly string[];
}

/** These fail the check. */
export function isNewError({ state, severity }: Finding): boolean {
  return state === "new" && severity === "error";
}

/** These, like new errors, get a comment on their line. */
export function isHighRisk({ risk }: Change): boolean {
  return compareRisk(risk, "high") >= 0;
}

/** Whether there is anything to tell. What was already wrong on the base is no news. */
export function hasNews(review: Review): boolean {
  return review.changes.length > 0 || review.findings.some(({ state }) => state !== "existing");
}
