import { NOT_DEPLOYED } from "../deploy/unreached.js";
import { groupBy, unique } from "../model/collections.js";
import { code, codeList, count, type Prose } from "../model/prose.js";
import { isNewError, type Change, type Finding, type Review } from "../model/review.js";
import { compareRisk, SEVERITIES } from "../model/risk.js";
import { nameOf, qualifiedName, type Subject } from "../model/subject.js";
import { mostDangerousFirst } from "./danger.js";
import { isAgent, relativeName } from "./wording.js";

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

/** Enough to decide on: the first new error, the most dangerous change, the agents that come or go, and a new release. */
export function leadSentences(review: Review): Prose[] {
  const errors = review.findings.filter(isNewError);
  const ranked = mostDangerousFirst(review.changes);
  const worst = errors.length > 0 && compareRisk(review.risk, "high") < 0 ? undefined : ranked[0];
  const rosters = ROSTERS.map(({ kind, adjective }) => {
    const own = groupBy(
      ranked.filter((change) => change.kind === kind),
      ({ subject }) => subject,
    );
    // Only the first few are named, so those with the worst changes come first.
    const subjects = unique(ranked.flatMap(({ subject }) => (subject && own.has(subject) ? [subject] : [])));
    const isWorst = worst?.kind === kind;
    if (subjects.length <= Number(isWorst)) return { isWorst: false, text: "" };
    const dormant = [...own.values()].filter((changes) => changes.every(isDormant)).length;
    const aside = dormant > 0 && subjects.length > 1 ? ` (${dormant} not deployed)` : "";
    return {
      isWorst,
      text: `${count(subjects.length, `${adjective} agent`)}${aside}: ${namesOf(subjects)}.`,
    };
  });
  const isListed = rosters.some(({ isWorst }) => isWorst);
  // It explains agents and tools that come and go with no edit of their own.
  const release = ranked.find(({ kind }) => kind === "chart-version-changed");
  const error = errorLead(errors);
  return [
    error,
    // The error for a forbidden change has its sentence already.
    isListed || !worst || error.includes(worst.summary) ? "" : changeLead(worst, ranked),
    ...rosters.map(({ text }) => text),
    release && release !== worst ? release.summary : "",
  ].filter(Boolean);
}

function namesOf(subjects: readonly Subject[]): Prose {
  const names = subjects.map(nameOf);
  return codeList(unique(names).length < names.length ? subjects.map(qualifiedName) : names);
}

function errorLead(errors: readonly Finding[]): Prose {
  const message = errors[0]?.message ?? "";
  const agents = unique(errors.flatMap(({ subject }) => (subject && isAgent(subject) ? [subject] : [])));
  const isTold = agents.length < 2 && agents.every((agent) => message.includes(code(nameOf(agent))));
  return isTold
    ? message
    : `${message} ${count(agents.length, "agent has", "agents have")} new errors: ${namesOf(agents)}.`;
}

function isDormant({ environments }: Change): boolean {
  return environments.length === 1 && environments[0] === NOT_DEPLOYED;
}

function changeLead(worst: Change, changes: readonly Change[]): Prose {
  // A sentence names its own subject first. Two texts can differ although their edits are of one size.
  const likeness = ({ subject, summary, risk, diff, environments }: Change): string =>
    JSON.stringify([summary.replace(code(nameOf(subject ?? "")), ""), risk, diff, environments]);
  const wanted = likeness(worst);
  const others = unique(
    changes.flatMap((change) =>
      change.subject &&
      change.subject !== worst.subject &&
      isAgent(change.subject) &&
      likeness(change) === wanted
        ? [change.subject]
        : [],
    ),
  );
  return [
    worst.summary,
    isDormant(worst) ? "Nothing in this repository deploys it." : "",
    others.length > 0
      ? `The same goes for ${codeList(others.map((other) => relativeName(other, worst.subject)))}.`
      : "",
  ]
    .filter(Boolean)
    .join(" ");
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
