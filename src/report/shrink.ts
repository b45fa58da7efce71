import { groupBy } from "../model/collections.js";
import { count } from "../model/prose.js";
import type { Change, Finding, Review } from "../model/review.js";
import { RISKS } from "../model/risk.js";
import { mostDangerousFirst } from "./danger.js";

/** A part of the report that can be left out. */
export type Part =
  | { readonly type: "change" | "diff"; readonly change: Change }
  | { readonly type: "finding"; readonly finding: Finding };

const MOST_IMPORTANT_FIRST = [
  "new error",
  "critical-risk change",
  "high-risk change",
  "new warning",
  "medium-risk change",
  "prompt diff",
  "low-risk change",
  "harmless change",
  "new note",
  "fixed finding",
  "existing finding",
] as const;

const FIRST_TRY = 64;
const FULL_ENOUGH = 0.95;

export function partsByImportance(review: Review): Part[] {
  const parts = [
    ...inTurns(mostDangerousFirst(review.changes)).map((change): Part => ({ type: "change", change })),
    ...review.changes.filter(({ diff }) => diff).map((change): Part => ({ type: "diff", change })),
    ...review.findings.map((finding): Part => ({ type: "finding", finding })),
  ];
  const groups = groupBy(parts, nounFor);
  return MOST_IMPORTANT_FIRST.flatMap((noun) => groups.get(noun) ?? []);
}

/** "3 high-risk changes, 1 new note" */
export function countParts(parts: readonly Part[]): string {
  return [...groupBy(parts, nounFor)].map(([noun, group]) => count(group.length, noun)).join(", ");
}

/** "2 high, 40 low" */
export function countRisks(changes: readonly Change[]): string {
  const groups = groupBy(changes, ({ risk }) => risk);
  const present = RISKS.toReversed().filter((risk) => groups.has(risk));
  return present.map((risk) => `${groups.get(risk)?.length ?? 0} ${risk}`).join(", ");
}

/** All the parts, or nearly as many as fit. It never renders many more than twice that number. */
export function longestThatFits(
  total: number,
  maxBytes: number,
  render: (kept: number) => string,
): string | undefined {
  let best: string | undefined;
  let fitting = -1;
  let tooMany = total + 1;
  let kept = maxBytes === Infinity ? total : Math.min(total, FIRST_TRY);
  while (tooMany - fitting > 1) {
    const text = render(kept);
    const bytes = Buffer.byteLength(text);
    if (tooMany <= total && bytes <= maxBytes && bytes > maxBytes * FULL_ENOUGH) return text;
    if (bytes <= maxBytes) [best, fitting] = [text, kept];
    else tooMany = kept;
    kept = tooMany > total ? Math.min(total, kept * 2) : Math.floor((fitting + tooMany) / 2);
  }
  return best;
}

/** Each subject's first change, then each one's second, so that one long table cannot crowd out the rest. */
function inTurns(changes: readonly Change[]): Change[] {
  return [...groupBy(changes, ({ subject }) => subject).values()]
    .flatMap((group) => group.map((change, turn) => ({ change, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ change }) => change);
}

function nounFor(part: Part): (typeof MOST_IMPORTANT_FIRST)[number] {
  if (part.type === "finding") {
    const { state, severity } = part.finding;
    return state === "new" ? `new ${severity}` : `${state} finding`;
  }
  if (part.type === "diff") return "prompt diff";
  return part.change.risk === "none" ? "harmless change" : `${part.change.risk}-risk change`;
}
