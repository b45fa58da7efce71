import type { ChangeText } from "../describe/change-text.js";
import type { Change } from "../model/review.js";
import { compareRisk } from "../model/risk.js";

/** Among widenings of one risk. A change to an object says more than the file edit that caused it. */
const WORST_FIRST = ["exec", "destructive", "write", "object", "read", "file"] as const;

function rank({ direction, subject, toolClass }: Change & Pick<ChangeText, "toolClass">): number {
  if (direction === "wider") return WORST_FIRST.indexOf(toolClass ?? (subject ? "object" : "file"));
  return WORST_FIRST.length + Number(direction === "narrower");
}

export function mostDangerousFirst(changes: readonly Change[]): Change[] {
  return changes.toSorted((a, b) => compareRisk(b.risk, a.risk) || rank(a) - rank(b));
}
