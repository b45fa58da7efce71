import type { PolicyCause } from "../../model/causes/policy.js";
import { code, withFullStop } from "../../model/prose.js";
import { withoutGroup } from "../../model/subject.js";
import type { Wording } from "./wording.js";

export const POLICY_WORDING: Wording<PolicyCause> = {
  "rule-matched": ({ message, fix }) => ({ message, fix }),
  "rule-failed": ({ rule, error }, { subject }) => ({
    message: `Rule ${code(rule)} could not be evaluated${subject ? ` for ${code(withoutGroup(subject))}` : ""}: ${error}.`,
    fix: "Guard a field that may be absent with `has()`.",
  }),
  "settings-invalid": ({ error }, { at }) => ({
    message: `${code(at.path)} cannot be used: ${withFullStop(error)}`,
    fix: "Fix it. While it is broken on the base, it is not applied, and every pull request needs approval.",
  }),
};
