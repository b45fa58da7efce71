import type { Prose } from "../prose.js";

/** A value that a rule compares with a fact which never has it. */
export interface UnknownValue {
  readonly fact: string;
  readonly value: string;
  readonly meant?: string;
  /** Those that it can have. */
  readonly values: readonly string[];
}

export type PolicyCause =
  /** A rule file brings its own words. */
  | { readonly type: "rule-matched"; readonly message: Prose; readonly fix: Prose }
  | { readonly type: "rule-failed"; readonly rule: string; readonly error: Prose }
  | ({ readonly type: "rule-value-unknown"; readonly rule: string } & UnknownValue)
  | { readonly type: "settings-invalid"; readonly error: Prose }
  /** `error` is left out where readers may not see the policy. */
  | { readonly type: "policy-invalid"; readonly error?: Prose; readonly isUnreadable: boolean }
  | {
      readonly type: "example-failed";
      readonly rule: string;
      readonly example: string;
      readonly failure: Prose;
    }
  | { readonly type: "setting-overruled"; readonly setting: string; readonly allow: string }
  /** `change` is its sentence. */
  | { readonly type: "change-forbidden"; readonly change: Prose };
