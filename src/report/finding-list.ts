import type { BlockContent, PhrasingContent } from "mdast";
import { code, count } from "../model/prose.js";
import type { Finding } from "../model/review.js";
import type { Severity } from "../model/risk.js";
import type { Layout } from "./change-tables.js";
import { folded, inline, LINE_BREAK, linked, strong, words } from "./nodes.js";
import { inEnvironments, place } from "./wording.js";

const LABELS: Readonly<Record<Severity, string>> = {
  error: "❌ Error",
  warning: "⚠️ Warning",
  note: "ℹ️ Note",
};
const OPEN_FINDINGS = 5;

/** The first few, with the rest folded. */
export function findingList(findings: readonly Finding[], noun: string, layout: Layout): BlockContent[] {
  const blocks = findings.map((finding, index) => {
    const repeats = finding.fix !== "" && findings[index - 1]?.fix === finding.fix;
    return findingBlock(repeats ? { ...finding, fix: "Fix it as above." } : finding, layout);
  });
  const rest = blocks.splice(OPEN_FINDINGS);
  return [...blocks, ...folded(count(rest.length, `more ${noun}`), rest)];
}

export function findingBlock(finding: Finding, layout: Layout): BlockContent {
  const remarks = [finding.rule, layout.namesEnvironments ? inEnvironments(finding) : ""].filter(Boolean);
  const fix = finding.state === "fixed" ? "" : finding.fix;
  const children: PhrasingContent[] = [
    ...strong([words(finding.state === "fixed" ? "✅ Fixed" : LABELS[finding.severity])]),
    words(" "),
    ...linked(inline(code(place(finding.location))), layout.link(finding.location)),
    words(" "),
    ...inline(`(${remarks.join(", ")})`),
    LINE_BREAK,
    ...inline(finding.message),
    ...(fix ? [words(" "), ...inline(fix)] : []),
  ];
  return { type: "paragraph", children };
}
