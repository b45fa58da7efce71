import type { BlockContent } from "mdast";
import type { Location } from "../model/location.js";
import { code, count, type Prose } from "../model/prose.js";
import type { Change, Finding, Review } from "../model/review.js";
import { compareRisk } from "../model/risk.js";
import { waitingFor } from "./approvers.js";
import { changeTables, RISK_ICONS, type Layout } from "./change-tables.js";
import { diagram } from "./diagram.js";
import { findingBlocks, findingList } from "./finding-list.js";
import { headline, leadSentences, lintHeadline, tally } from "./headline.js";
import { codeBlock, folded, heading, inline, LINE_BREAK, paragraph, serialise } from "./nodes.js";
import { countParts, longestThatFits, partsByImportance, type Part } from "./shrink.js";
import { isInFile, place, titleInProse, whereIn } from "./wording.js";

export interface MarkdownOptions {
  /** In UTF-8. May be `Infinity`. */
  readonly maxBytes: number;
  readonly link?: (location: Location) => string | undefined;
  /** The branch that the pull request goes into. */
  readonly baseName?: string;
  /** In place of the verdict's own, once approvals have been counted. */
  readonly title?: string;
  /** Straight after the lead, in place of the line on who must approve. They stay when the rest shrinks. */
  readonly notes?: readonly Prose[];
  /** One paragraph each. They stay when the rest shrinks. */
  readonly footer?: readonly Prose[];
  /** The review is of one tree, so nothing in it is new or old. */
  readonly lint?: boolean;
}

/** So that one long prompt leaves room for the others. */
const DIFF_SHARE = 1 / 8;
const ADVISORY = "The check passes anyway, because the settings say `enforce: false`.";

export function renderMarkdown(review: Review, options: MarkdownOptions): string {
  const title = heading(
    options.title ?? `${iconOf(review)} ${options.lint ? lintHeadline(review) : headline(review)}`,
  );
  const notes = options.notes ?? [waitingFor(review)].filter(Boolean);
  const lead = [...(options.lint ? [] : leadParagraph(review)), ...notes.map(paragraph)];
  const footer = (options.footer ?? []).map(paragraph);
  const parts = partsByImportance(review);
  const layout: Layout = {
    link: options.link ?? (() => undefined),
    agents: new Map(review.agents.map((agent) => [agent.subject, agent])),
    where: whereIn(review),
  };
  const render = (kept: number): string =>
    serialise([
      title,
      ...lead,
      ...body(parts.slice(0, kept), layout, options),
      ...leftOut(parts.slice(kept)),
      ...footer,
    ]);
  const bare = [[title, ...leftOut(parts), ...footer], [title]];
  return (
    longestThatFits(parts.length, options.maxBytes, render) ??
    bare.map(serialise).find((text) => Buffer.byteLength(text) <= options.maxBytes) ??
    ""
  );
}

function iconOf({ verdict, risk }: Review): string {
  if (verdict === "fail") return "❌";
  return verdict === "pass" && risk === "none" ? "✅" : RISK_ICONS[risk];
}

function leadParagraph(review: Review): BlockContent[] {
  const advisory = !review.policy.enforce && review.verdict !== "pass";
  const sentences = [...leadSentences(review), tally(review), advisory ? ADVISORY : ""].filter(Boolean);
  const children = sentences.flatMap((sentence) => [LINE_BREAK, ...inline(sentence)]).slice(1);
  return children.length > 0 ? [{ type: "paragraph", children }] : [];
}

function body(parts: readonly Part[], layout: Layout, options: MarkdownOptions): BlockContent[] {
  const changes = parts.flatMap((part) => (part.type === "change" ? [part.change] : []));
  const findings = parts.flatMap((part) => (part.type === "finding" ? [part.finding] : []));
  const fresh = findings.filter(({ state }) => state === "new");
  const minor = changes.filter(isMinor);
  const existing = findings.filter(({ state }) => state === "existing");
  const fixed = findings.filter(({ state }) => state === "fixed");
  const base = options.baseName ? code(options.baseName) : "the base";
  const errors = fresh.filter(({ severity }) => severity === "error");
  const remarks = fresh.filter(({ severity }) => severity !== "error");
  // Where no change is dangerous, a warning is what most needs reading.
  const isCalm = changes.every(({ risk }) => compareRisk(risk, "high") < 0);
  const early = remarks.filter(({ severity }) => isCalm && severity === "warning");
  const late = remarks.filter(({ severity }) => !isCalm || severity !== "warning");
  const withoutFacts = new Map([...layout.agents].map(([key, agent]) => [key, { ...agent, facts: [] }]));
  return [
    ...findingList(errors, "error", layout),
    ...findingList(early, "warning", layout),
    ...changeTables(
      withoutRepeats(
        changes.filter((change) => !isMinor(change)),
        fresh,
      ),
      layout,
    ),
    ...findingList(late, "finding", layout),
    ...promptDiffs(
      parts.flatMap((part) => (part.type === "diff" ? [part.change] : [])),
      options.maxBytes,
    ),
    ...folded("Who reaches what (diagram)", diagram(changes)),
    ...folded(
      count(minor.length, minor.length < changes.length ? "other field change" : "field change"),
      changeTables(minor, { ...layout, agents: withoutFacts }),
    ),
    ...folded(`${count(fixed.length, "finding")} fixed`, findingBlocks(fixed, layout)),
    ...folded(`${count(existing.length, "finding")} already on ${base}`, findingBlocks(existing, layout)),
  ];
}

/** What was not analysed is often a finding too. */
function withoutRepeats(changes: readonly Change[], findings: readonly Finding[]): Change[] {
  const told = new Map(findings.map((finding) => [`${finding.message} ${finding.fix}`.trim(), finding]));
  return changes.map((change) => {
    const finding = told.get(change.what);
    if (!finding) return change;
    const { severity, location, rule } = finding;
    return {
      ...change,
      what: `see the ${severity} ${isInFile(location) ? `at ${code(place(location))}` : code(rule)}`,
    };
  });
}

function isMinor({ kind, risk, needsApproval, waived }: Change): boolean {
  return kind === "field-changed" && compareRisk(risk, "high") < 0 && !needsApproval && !waived;
}

function promptDiffs(changes: readonly Change[], maxBytes: number): BlockContent[] {
  const longest = Math.floor(maxBytes * DIFF_SHARE);
  const blocks = changes.flatMap((change) => {
    const { kind, what, diff = "" } = change;
    const cut =
      diff.length > longest ? [paragraph(`${count(diff.length - longest, "more character")} left out.`)] : [];
    const name = titleInProse(change);
    const caption = kind === "not-analysed" ? name : `${name}: ${kind === "agent-added" ? "prompt" : what}`;
    return [paragraph(caption), codeBlock("diff", diff.slice(0, longest)), ...cut];
  });
  const prompts = changes.every(({ kind }) => kind === "prompt-changed" || kind === "agent-added");
  const [one, many] = prompts ? ["Prompt diff", "prompt diffs"] : ["Text diff", "text diffs"];
  return folded(changes.length === 1 ? one : `${changes.length} ${many}`, blocks);
}

function leftOut(parts: readonly Part[]): BlockContent[] {
  if (parts.length === 0) return [];
  return [
    paragraph(`Left out for lack of room: ${countParts(parts)}. \`kagent-review diff\` prints them all.`),
  ];
}
