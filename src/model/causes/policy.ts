import type { Prose } from "../prose.js";

export type PolicyCause =
  /** A rule file brings its own words. */
  | { readonly type: "rule-matched"; readonly message: Prose; readonly fix: Prose }
  | { readonly type: "rule-failed"; readonly rule: string; readonly error: Prose }
  | { readonly type: "settings-invalid"; readonly error: Prose };
