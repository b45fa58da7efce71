import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { unreadOf } from "../model/inventory.js";
import type { Problem } from "../model/problem.js";
import type { Change } from "../model/review.js";
import { hide, redact, secretsIn } from "../model/secrets.js";
import { isV1Subject, type Subject } from "../model/subject.js";
import type { Fields } from "../model/values.js";
import type { ChangeText } from "./change-text.js";
import { describeChange } from "./change.js";
import { describeProblem } from "./problem.js";
import type { ProblemText } from "./problems/wording.js";

// An edit can take away what marks a value as secret, such as the `--token` before it. The other side still tells.

export type SecretsOf = (subject: Subject | null) => readonly string[];

const known = new WeakMap<Fields, string[]>();

/** The credentials that are typed into a subject's manifest, on any side. */
export function typedSecrets(sides: readonly InventoryIndex[]): SecretsOf {
  return (subject) =>
    sides.flatMap((side) => {
      const body = unreadOf(side.get(subject ?? ""))?.manifest.body;
      if (body && !known.has(body)) known.set(body, secretsIn(body));
      return (body && known.get(body)) ?? [];
    });
}

export function changeText(change: Difference, secretsOf: SecretsOf): ChangeText & Pick<Change, "item"> {
  const { summary, what, before, after, diff, flow, toolClass } = describeChange(change);
  // A tool's name must show, even if a variable is set to it.
  const secrets = change.type === "tool" ? [] : secretsOf(change.subject);
  const safe = (text: string): string => redact(hide(text, secrets));
  return {
    item: safe(change.item),
    summary: safe(summary),
    what: safe(what),
    before: safe(before),
    after: safe(after),
    diff: diff && hide(diff, secrets),
    flow,
    toolClass,
  };
}

/** `isRunning` says that the base has the agent, so that its pod lives on when kagent rejects the new manifest. */
export function problemText(problem: Problem, secretsOf: SecretsOf, isRunning = false): ProblemText {
  const { message, fix } = describeProblem(problem);
  const secrets = [...secretsOf(problem.subject), ...(problem.part ? secretsOf(problem.part) : [])];
  const survivor = isV1Subject(problem.subject) ? "last good revision" : "running pod";
  const aside =
    isRunning && problem.rejectsAgent ? ` Its ${survivor} keeps its old tools and credentials.` : "";
  return { message: redact(hide(message + aside, secrets)), fix: redact(hide(fix, secrets)) };
}
