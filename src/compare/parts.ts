import type { Difference } from "../model/difference.js";
import type { Comparison, Pair } from "./comparison.js";
import { fieldChanges } from "./fields.js";
import { creation } from "./objects.js";

/** A template, Harness or policy does nothing by itself. While an agent uses it, that agent's rows tell of its edits. */
export function partChanges(comparison: Comparison, { before, after }: Pair): Difference[] {
  const isUsed =
    comparison.head.agentsAbove(after.subject).length > 0 ||
    comparison.head.users(after.subject).some(({ role }) => role === "sandbox");
  if (before && isUsed) return [];
  const edits = before ? fieldChanges(comparison, before, after).slice(0, 1) : [creation(after)];
  return edits.map((change) => ({ ...change, direction: "neutral", traits: { capability: "part" } }));
}
