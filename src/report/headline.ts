import { NOT_DEPLOYED } from "../deploy/unreached.js";
import { unique } from "../model/collections.js";
import { codeList, count, type Prose } from "../model/prose.js";
import { isNewError, type Change, type Finding, type Review } from "../model/review.js";
import { compareRisk, SEVERITIES } from "../model/risk.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../model/subject.js";
import { mostDangerousFirst } from "./danger.js";

const ROSTERS = [
  { kind: "agent-added", adjective: "new" },
  { kind: "agent-removed", adjective: "removed" },
];

export function riskWords({ risk }: Review): string {
  return `${risk.charAt(0).toUpperCase()}${risk.slice(1)} risk`;
}

/** The verdict in a few words of plain text. */
export function headline(review: Review): string {
  const risk = riskWords(review);
  if (review.verdict === "fail") {
    const errors = newFindings(review).filter(({ severity }) => severity === "error");
    const problem = `${count(errors.length, "new error")} to fix`;
    return review.risk === "none" ? problem : `${risk}: ${problem}`;
  }
  if (review.verdict === "needs-approval") {
    // One person can count towards several tiers, so the largest tier is the least that will do.
    const needed = review.approvals.reduce((most, need) => Math.max(most, need.count), 1);
    return `${risk}: needs ${count(needed, "approval")}`;
  }
  if (review.risk !== "none") return `${risk}: no approval needed`;
  const found = severityCounts(newFindings(review), "new ");
  return ["No change to what agents can do", ...found].join(", ");
}

/** The same for one tree, where nothing is new or old. */
export function lintHeadline(review: Review): string {
  return severityCounts(review.findings).join(", ") || "No findings";
}

/** The one thing to know: the first new error, else the most dangerous change. */
export function leadSentence(review: Review): Prose {
  return leadSentences(review)[0] ?? "";
}

/** Enough to decide on: the first new error, the most dangerous change, and the agents that come or go. */
export function leadSentences(review: Review): Prose[] {
  const error = review.findings.find(isNewError);
  const ranked = mostDangerousFirst(review.changes);
  const [first] = ranked;
  const worst = error && compareRisk(review.risk, "high") < 0 ? undefined : first;
  const rosters = ROSTERS.map(({ kind, adjective }) => {
    const own = new Set(ranked.filter((change) => change.kind === kind).map(({ subject }) => subject));
    // Only the first few are named, so those with the worst changes come first.
    const subjects = unique(ranked.flatMap(({ subject }) => (subject && own.has(subject) ? [subject] : [])));
    const isWorst = worst?.kind === kind;
    if (subjects.length <= Number(isWorst)) return { isWorst: false, text: "" };
    const names = subjects.map(nameOf);
    const listed = codeList(unique(names).length < names.length ? subjects.map(qualifiedName) : names);
    return { isWorst, text: `${count(subjects.length, `${adjective} agent`)}: ${listed}.` };
  });
  const isListed = rosters.some(({ isWorst }) => isWorst);
  return [
    error?.message,
    isListed || !worst ? "" : leadOf(worst),
    ...rosters.map(({ text }) => text),
  ].flatMap((sentence) => (sentence ? [sentence] : []));
}

function leadOf({ summary, environments }: Change): Prose {
  const isDormant = environments.length === 1 && environments[0] === NOT_DEPLOYED;
  return isDormant ? `${summary} Nothing in this repository deploys it.` : summary;
}

/** "3 changes reach 2 agents, 1 new warning." */
export function tally(review: Review): string {
  const fixed = review.findings.filter(({ state }) => state === "fixed");
  const parts = [
    ...(review.changes.length > 0
      ? [changeCount(review.changes), ...severityCounts(newFindings(review), "new ")]
      : []),
    ...(fixed.length > 0 ? [`${count(fixed.length, "finding")} fixed`] : []),
  ];
  return parts.length > 0 ? `${parts.join(", ")}.` : "";
}

export function isAgent(subject: Subject | null): boolean {
  return subject !== null && partsOf(subject).kind.endsWith("Agent");
}

function changeCount(changes: readonly Change[]): string {
  const agents = unique(changes.flatMap(({ subject, affects }) => [subject, ...affects])).filter(isAgent);
  const amount = count(changes.length, "change");
  return agents.length > 0 ? `${amount} affecting ${count(agents.length, "agent")}` : amount;
}

function newFindings(review: Review): Finding[] {
  return review.findings.filter(({ state }) => state === "new");
}

function severityCounts(findings: readonly Finding[], prefix = ""): string[] {
  return SEVERITIES.toReversed().flatMap((severity) => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount > 0 ? [count(amount, prefix + severity)] : [];
  });
}
