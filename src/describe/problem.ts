import type { Cause, Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import { nameOf } from "../model/subject.js";
import { kindAndName } from "./dependency.js";
import { ADMISSION_WORDING } from "./problems/admission.js";
import { CHART_WORDING } from "./problems/chart.js";
import { CHECK_WORDING } from "./problems/checks.js";
import { COMPILE_WORDING } from "./problems/compile.js";
import { DEPLOY_WORDING } from "./problems/deploy.js";
import { POLICY_WORDING } from "./problems/policy.js";
import { REFERENCE_WORDING } from "./problems/references.js";
import type { ProblemText, Wording } from "./problems/wording.js";

const WORDING: Wording<Cause> = {
  ...DEPLOY_WORDING,
  ...ADMISSION_WORDING,
  ...REFERENCE_WORDING,
  ...CHECK_WORDING,
  ...COMPILE_WORDING,
  ...CHART_WORDING,
  ...POLICY_WORDING,
};

export function describeProblem(problem: Problem): ProblemText {
  const { cause, rejectsAgent, subject, part } = problem;
  const describe = WORDING[cause.type] as (cause: Cause, problem: Problem) => ProblemText;
  const { message, fix } = describe(cause, part ? { ...problem, subject: part } : problem);
  const use = part ? `Agent ${code(nameOf(subject ?? ""))} uses ${kindAndName(part)}. ` : "";
  return { message: `${use}${message}${rejectsAgent ? " kagent will not accept the agent." : ""}`, fix };
}
