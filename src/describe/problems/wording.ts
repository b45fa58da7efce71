import type { Problem } from "../../model/problem.js";
import { code, type Prose } from "../../model/prose.js";
import { isV1Subject, type Subject } from "../../model/subject.js";

export interface ProblemText {
  /** What happens to the agent. */
  readonly message: Prose;
  /** What to do about it. */
  readonly fix: Prose;
}

/** The words for each type of cause. The compiler demands them all. */
export type Wording<Causes extends { readonly type: string }> = {
  readonly [Type in Causes["type"]]: (
    cause: Causes & { readonly type: Type },
    problem: Problem,
  ) => ProblemText;
};

/** The chart's value that lists the watched namespaces. */
export function watchedValue(subject: Subject | null): Prose {
  return code(isV1Subject(subject) ? "config.kubernetes.watchNamespaces" : "controller.watchNamespaces");
}
