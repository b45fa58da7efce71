import { describeProblem } from "../describe/problem.js";
import type { Unread } from "../model/agent-list.js";
import { uniqueBy } from "../model/collections.js";
import { redact } from "../model/secrets.js";
import type { SingleTree } from "../review/single-tree.js";

/** What a list of agents may be wrong about. A review has findings to say so, and a list has only this. */
export function unreadParts({ problems, environments }: SingleTree): Unread[] {
  const parts = [...problems, ...environments.flatMap((each) => each.problems)]
    .filter(({ rule, hidesCapabilities }) => hidesCapabilities === true || rule === "settings-invalid")
    .map((problem) => ({ path: problem.at.path, message: redact(describeProblem(problem).message) }));
  return uniqueBy(parts, ({ path, message }) => `${path}\0${message}`);
}
