import { styleText } from "node:util";
import { groupBy } from "../model/collections.js";
import type { Location } from "../model/location.js";
import type { Prose } from "../model/prose.js";
import type { Change, Finding, Review } from "../model/review.js";
import type { Risk, Severity } from "../model/risk.js";
import { waitingFor } from "./approvers.js";
import { headline, lintHeadline, tally } from "./headline.js";
import { spans, visible, visibleLines } from "./plain.js";
import { place, reach, route, waiverOf, whereIn, type Where } from "./wording.js";

export interface TextOptions {
  readonly colour: boolean;
  /** The review is of one tree, so nothing in it is new or old. */
  readonly lint?: boolean;
}

type Style = Parameters<typeof styleText>[0];

interface Pen {
  readonly paint: (style: Style, text: string) => string;
  readonly where: Where;
}

const STYLES: Readonly<Record<Risk | Severity, Style>> = {
  none: "dim",
  low: "green",
  medium: "yellow",
  high: "red",
  critical: ["bold", "red"],
  note: "blue",
  warning: "yellow",
  error: ["bold", "red"],
};
const VERDICT_COLOURS = { pass: "green", "needs-approval": "yellow", fail: "red" } as const;
const DIFF_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };

/** Laid out as a compiler's messages are, with the verdict last, where the eye lands in a terminal. */
export function renderText(review: Review, { colour, lint }: TextOptions): string {
  const pen: Pen = {
    paint: (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text),
    where: whereIn(review),
  };
  const findings = groupBy(review.findings, ({ state }) => state);
  const verdict = [
    pen.paint(["bold", VERDICT_COLOURS[review.verdict]], lint ? lintHeadline(review) : headline(review)),
    tally(review),
    sentence(waitingFor(review)),
  ];
  const blocks = [
    ...review.changes.map((change) => changeLines(change, pen)),
    ...review.agents
      .filter(({ facts }) => facts.length > 0)
      .map(({ subject, type, facts }) => [
        `${pen.paint("bold", type)}: ${visible(subject)}`,
        ...facts.map(({ label, text }) => remark(`${label}: ${text}`)),
      ]),
    ...[...(findings.get("fixed") ?? []), ...(findings.get("new") ?? [])].map((finding) =>
      findingLines(finding, pen),
    ),
    verdict,
  ];
  return `${blocks.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n")}\n`;
}

function changeLines(change: Change, pen: Pen): string[] {
  const label = pen.paint(STYLES[change.risk], `${change.risk}[${visible(change.rules.join(", "))}]`);
  const diff = change.diff ? visibleLines(change.diff) : [];
  return [
    `${label}: ${sentence(change.summary)}`,
    pointer(change.location, pen),
    remark(route(change)),
    remark(reach(change.subject, [change])),
    remark(pen.where(change)),
    remark(waiverOf(change)),
    ...diff.map((line) => `   | ${pen.paint(DIFF_STYLES[line.charAt(0)] ?? "dim", line)}`),
  ];
}

function findingLines(finding: Finding, pen: Pen): string[] {
  const fixed = finding.state === "fixed";
  const label = `${fixed ? "fixed" : finding.severity}[${visible(finding.rule)}]`;
  return [
    `${pen.paint(fixed ? "green" : STYLES[finding.severity], label)}: ${sentence(finding.message)}`,
    pointer(finding.location, pen),
    remark(pen.where(finding)),
    remark(finding.fix && !fixed ? `fix: ${finding.fix}` : ""),
  ];
}

function pointer(location: Location, pen: Pen): string {
  return `  --> ${pen.paint("cyan", visible(place(location)))}${location.side === "base" ? " (on the base)" : ""}`;
}

function remark(prose: Prose): string {
  return prose && `   = ${sentence(prose)}`;
}

export function sentence(prose: Prose): string {
  return spans(prose)
    .map(({ text, quoted }) => (quoted ? `\`${text}\`` : text))
    .join("");
}
