import type { AdmissionCause } from "./causes/admission.js";
import type { ChartCause } from "./causes/chart.js";
import type { CheckCause } from "./causes/checks.js";
import type { CompileCause } from "./causes/compile.js";
import type { DeployCause } from "./causes/deploy.js";
import type { PolicyCause } from "./causes/policy.js";
import type { ReferenceCause } from "./causes/references.js";
import type { KeyPath, Origin, Side } from "./location.js";
import type { Severity } from "./risk.js";
import type { Subject } from "./subject.js";

/** A key in a file, or a line of a file that has no keys to name. */
export interface Place extends Origin {
  readonly line?: number;
  /** The value was made by a build, and is not what the file says there. */
  readonly untraced?: boolean;
  /** That value, if it is text. */
  readonly built?: string;
  /** For what only one side has. */
  readonly side?: Side;
}

/** A certain repair of the key at a place. Key paths start at that key's parent. */
export type Fix =
  | { readonly type: "set-value"; readonly value: string }
  | { readonly type: "rename-key"; readonly to: string }
  | { readonly type: "move-into"; readonly sibling: KeyPath }
  | { readonly type: "move-out"; readonly levels: number }
  | { readonly type: "add-sibling"; readonly key: string; readonly value: string | true }
  /** The place is an item of a list. `value` joins the list `key` beside that list. */
  | { readonly type: "add-to-sibling-list"; readonly key: string; readonly value: string };

/** The facts of a problem, from which `describe/` words it. */
export type Cause =
  DeployCause | AdmissionCause | ReferenceCause | ChartCause | CheckCause | CompileCause | PolicyCause;

/** What a stage found wrong with one tree. Policy gives it a severity, and the review makes it a finding. */
export interface Problem {
  readonly rule: string;
  readonly subject: Subject | null;
  /** The part of a 1.0 Agent in which the fault is written. The subject is then the Agent. */
  readonly part?: Subject;
  /** Tells it from the subject's other problems of that rule. No paths, lines or list positions. */
  readonly key: string;
  /** The tool or capability that it is about, which a waiver may name. */
  readonly item?: string;
  readonly cause: Cause;
  readonly at: Place;
  /** Where we are less sure than the rule usually is. */
  readonly atMost?: Severity;
  /** It hides something from us, so a pull request that brings it needs approval. */
  readonly hidesCapabilities?: boolean;
  /** When this changes, what is hidden has changed. */
  readonly revision?: string;
  readonly autofix?: Fix;
  /** It leaves an agent with `Accepted=False`. */
  readonly rejectsAgent?: boolean;
}

export function fileLine(path: string, line = 1): Place {
  return { path, document: 0, keys: [], line };
}

/** Equal for two reports of one problem in one tree. */
export function problemId({ rule, subject, key, at }: Problem): string {
  return [rule, subject ?? at.path, key].join("\0");
}
