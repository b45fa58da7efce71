import type { Cause, Problem } from "../model/problem.js";
import { ADMISSION_WORDING } from "./problems/admission.js";
import { CHECK_WORDING } from "./problems/checks.js";
import { DEPLOY_WORDING } from "./problems/deploy.js";
import { POLICY_WORDING } from "./problems/policy.js";
import { REFERENCE_WORDING } from "./problems/references.js";
import type { ProblemText, Wording } from "./problems/wording.js";

const WORDING: Wording<Cause> = {
  ...DEPLOY_WORDING,
  ...ADMISSION_WORDING,
  ...REFERENCE_WORDING,
  ...CHECK_WORDING,
  ...POLICY_WORDING,
};

export function describeProblem(problem: Problem): ProblemText {
  const { cause, rejectsAgent } = problem;
  const describe = WORDING[cause.type] as (cause: Cause, problem: Problem) => ProblemText;
  const text = describe(cause, problem);
  return rejectsAgent ? { ...text, message: `${text.message} kagent will not accept the agent.` } : text;
}
