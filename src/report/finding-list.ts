import type { BlockContent, PhrasingContent } from "mdast";
import { groupBy } from "../model/collections.js";
import { code, count } from "../model/prose.js";
import type { Finding } from "../model/review.js";
import type { Severity } from "../model/risk.js";
import { nameOf } from "../model/subject.js";
import type { Layout } from "./change-tables.js";
import { folded, inline, LINE_BREAK, linked, openAndFolded, strong, words } from "./nodes.js";
import { isInFile, placeInProse } from "./wording.js";

const LABELS: Readonly<Record<Severity, string>> = {
  error: "❌ Error",
  warning: "⚠️ Warning",
  note: "ℹ️ Note",
};
const OPEN_FINDINGS = 5;

/** Findings that say the same of different objects. */
type Alike = readonly [Finding, ...Finding[]];

/** The first few, with the rest folded. */
export function findingList(findings: readonly Finding[], noun: string, layout: Layout): BlockContent[] {
  const [open, rest] = openAndFolded(groupAlike(findings), OPEN_FINDINGS);
  return [
    ...blocks(open, layout),
    ...folded(count(rest.flat().length, `more ${noun}`), blocks(rest, layout)),
  ];
}

export function findingBlocks(findings: readonly Finding[], layout: Layout): BlockContent[] {
  return blocks(groupAlike(findings), layout);
}

function groupAlike(findings: readonly Finding[]): Alike[] {
  const likeness = ({ rule, severity, environments, subject, message, fix }: Finding): string => {
    const text = subject ? message.split(code(nameOf(subject))) : [message];
    return JSON.stringify([rule, severity, environments, subject === null, text, fix]);
  };
  return [...groupBy(findings, likeness).values()];
}

function blocks(groups: readonly Alike[], layout: Layout): BlockContent[] {
  return groups.flatMap(([first, ...others], index) => {
    const repeats = first.fix !== "" && groups[index - 1]?.[0].fix === first.fix;
    return block([repeats ? { ...first, fix: "Fix it as above." } : first, ...others], layout);
  });
}

function block([finding, ...others]: Alike, layout: Layout): BlockContent[] {
  const remarks = [finding.rule, finding.rule === "not-deployed" ? "" : layout.where(finding)].filter(
    Boolean,
  );
  const fix = finding.state === "fixed" ? "" : finding.fix;
  const link = ({ location }: Finding): PhrasingContent[] =>
    linked(inline(placeInProse(location)), layout.link(location));
  const list = (findings: readonly Finding[]): PhrasingContent[] =>
    findings
      .flatMap((other) => [
        words(", "),
        ...(other.subject
          ? [...inline(code(nameOf(other.subject))), words(isInFile(other.location) ? " at " : " ")]
          : []),
        ...link(other),
      ])
      .slice(1);
  const [open, rest] = openAndFolded(others, OPEN_FINDINGS);
  const children: PhrasingContent[] = [
    ...strong([words(finding.state === "fixed" ? "✅ Fixed" : LABELS[finding.severity])]),
    words(" "),
    ...link(finding),
    words(" "),
    ...inline(`(${remarks.join(", ")})`),
    LINE_BREAK,
    ...inline(finding.message),
    ...(fix ? [words(" "), ...inline(fix)] : []),
    ...(others.length > 0 ? [LINE_BREAK, words("The same for "), ...list(open), words(".")] : []),
  ];
  return [
    { type: "paragraph", children },
    ...folded(
      `And for ${rest.length} more`,
      rest.length > 0 ? [{ type: "paragraph", children: list(rest) }] : [],
    ),
  ];
}
