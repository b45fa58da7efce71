import type { PolicyCause } from "../../model/causes/policy.js";
import { code, codeList, withFullStop } from "../../model/prose.js";
import { withoutGroup } from "../../model/subject.js";
import { isPolicyFile } from "../../settings/load-policy.js";
import type { Wording } from "./wording.js";

export const POLICY_WORDING: Wording<PolicyCause> = {
  "rule-matched": ({ message, fix }) => ({ message, fix }),
  "rule-failed": ({ rule, error }, { subject }) => ({
    message: `Rule ${code(rule)} could not be evaluated${subject ? ` for ${code(withoutGroup(subject))}` : ""}: ${error}.`,
    fix: "Guard a field that may be absent with `has()`.",
  }),
  "rule-value-unknown": ({ rule, fact, value, meant, values }) => ({
    message: `Rule ${code(rule)} compares ${code(fact)} with ${code(JSON.stringify(value))}, which it never is.${meant ? ` Did you mean ${code(JSON.stringify(meant))}?` : ""}`,
    fix: `Use one of ${codeList(values, 12)}.`,
  }),
  "settings-invalid": ({ error }, { at }) => ({
    message: `${code(at.path)} cannot be used: ${withFullStop(error)}`,
    fix: isPolicyFile(at.path)
      ? "Fix it. While it is broken on the default branch, every check under this policy fails."
      : "Fix it. While it is broken on the base, it is not applied, and every pull request needs approval.",
  }),
  "policy-invalid": ({ error, isUnreadable }, { at }) => ({
    message: `The organisation's policy ${isUnreadable ? "cannot be read" : "is invalid"}, so no pull request can pass${
      error === undefined ? "." : `${isUnreadable ? "" : `. In ${code(at.path)}`}: ${withFullStop(error)}`
    }`,
    fix: "Tell those who look after the policy. `kagent-review doctor` gives them the cause.",
  }),
  "example-failed": ({ rule, example, failure }) => ({
    message: `Rule ${code(rule)} fails its example ${code(example)}: ${withFullStop(failure)}`,
    fix: "Correct the rule or the example. `kagent-review rules test --policy .` runs them.",
  }),
  "setting-overruled": ({ setting, allow }) => ({
    message: `${code(setting)} is looser than the organisation's policy, which overrules it.`,
    fix: `Remove it, or ask for ${code(allow)} in the policy's \`allow\`.`,
  }),
  "change-forbidden": ({ change }, { rule }) => ({
    message: `${change} That is forbidden, as rule ${code(rule)} is set to \`error\`.`,
    fix: "No approval lifts this. Leave the change out, or ask for a waiver.",
  }),
};
