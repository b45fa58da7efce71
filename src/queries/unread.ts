import { describeProblem } from "../describe/problem.js";
import type { Unread } from "../model/agent-list.js";
import { uniqueBy } from "../model/collections.js";
import { redact } from "../model/secrets.js";
import type { Policy } from "../policy/policy.js";
import { settingsProblems } from "../review/own-files.js";
import type { Staging } from "../review/stage.js";

/** What a list of agents may be wrong about. A review has findings to say so, and a list has only this. */
export function unreadParts(policy: Policy, { head, deployed }: Staging): Unread[] {
  const hiding = [deployed.head, ...head.values()]
    .flatMap((part) => part?.problems ?? [])
    .filter(({ hidesCapabilities }) => hidesCapabilities);
  const parts = [...settingsProblems(policy), ...hiding].map((problem) => ({
    path: problem.at.path,
    message: redact(describeProblem(problem).message),
  }));
  return uniqueBy(parts, ({ path, message }) => `${path}\0${message}`);
}
