import type { Problem } from "../../model/problem.js";
import type { Prose } from "../../model/prose.js";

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
