import type { BlockContent } from "mdast";
import type { Rule, RuleExample } from "../catalogue/rule-file.js";
import { textDiff } from "../model/text-diff.js";
import { code, type Prose } from "../model/prose.js";
import { SETTINGS_PATH } from "../settings/settings.js";
import { bullets, codeBlock, heading, inline, linked, paragraph, serialise, table } from "./nodes.js";
import { visible, visibleLines } from "./plain.js";
import { sentence } from "./text.js";

/** `level` is what the repository's settings make of it. */
type Shown = Rule & { readonly level?: string };

/** A paragraph, or code. */
type Block = Prose | { readonly lang: string; readonly text: string };

function defaultLevel(rule: Rule): string {
  return rule.risk ?? rule.severity ?? "";
}

function asText(files: RuleExample["manifests"]): string {
  return typeof files === "string"
    ? files
    : Object.entries(files)
        .map(([path, text]) => `# ${path}\n${text}`)
        .join("");
}

function exampleBlocks({ title, matches, manifests, edit, after, settings, policy }: RuleExample): Block[] {
  const base = asText(manifests);
  const head = after === undefined ? edit && base.replace(edit.replace, () => edit.with) : asText(after);
  const shown =
    head === undefined
      ? { lang: "yaml", text: base }
      : { lang: "diff", text: textDiff(base, head, Infinity).replace(/^@@.*\n/, "") };
  return [
    `${matches ? "Matches" : "Does not match"}${title ? ` (${title})` : ""}${settings ? `, with the settings ${code(settings.trim())}` : ""}${policy ? `, under the policy ${code(policy.trim())}` : ""}:`,
    shown,
  ];
}

function explanation(rule: Shown, withExamples: boolean): Block[] {
  const level = defaultLevel(rule);
  const overridden = rule.level && rule.level !== level ? ` The settings make it ${rule.level}.` : "";
  const other =
    rule.each === "change"
      ? level === "medium"
        ? "high"
        : "medium"
      : level === "warning"
        ? "error"
        : "warning";
  return [
    `${rule.title}. ${rule.each === "change" ? "Risk" : "Severity"}: ${level}.${overridden}`,
    ...(rule.why ? [rule.why] : []),
    ...(rule.fix ? [`What to do: ${rule.fix}`] : []),
    ...(rule.when ? [`For each ${rule.each}, when:`, { lang: "js", text: rule.when }] : []),
    `To change it, write this in ${code(SETTINGS_PATH)}:`,
    { lang: "yaml", text: `rules: { ${rule.id}: ${other} }` },
    ...(withExamples ? rule.examples.flatMap(exampleBlocks) : []),
  ];
}

export function ruleText(rule: Shown): string {
  const blocks = explanation(rule, true).map((block) =>
    typeof block === "string"
      ? sentence(block)
      : visibleLines(block.text)
          .map((line) => `    ${line}`)
          .join("\n"),
  );
  const references = rule.references.map(
    (reference) =>
      `See ${visible(reference)}${!rule.path && reference.startsWith("docs/") ? " in the kagent-review package" : ""}`,
  );
  return `${[visible(rule.id), ...blocks, ...references].join("\n\n")}\n`;
}

export function ruleMarkdown(rule: Shown, withExamples = true): string {
  const blocks = explanation(rule, withExamples).map((block): BlockContent =>
    typeof block === "string" ? paragraph(block) : codeBlock(block.lang, block.text),
  );
  const references = rule.references.map((reference) =>
    linked(inline(code(reference)), !rule.path && reference.startsWith("https://") ? reference : undefined),
  );
  return serialise([
    heading(code(rule.id)),
    ...blocks,
    ...(references.length > 0 ? [paragraph("See:"), bullets(references)] : []),
  ]);
}

const ORDER = ["critical", "high", "medium", "low", "error", "warning", "note"];

function sorted(rules: readonly Shown[]): Shown[] {
  return rules.toSorted((a, b) => ORDER.indexOf(defaultLevel(a)) - ORDER.indexOf(defaultLevel(b)));
}

export function ruleListText(rules: readonly Shown[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return sorted(rules)
    .map(
      (rule) =>
        `${visible(rule.id).padEnd(width)}  ${(rule.level ?? defaultLevel(rule)).padEnd(8)}  ${sentence(rule.title)}\n`,
    )
    .join("");
}

export function ruleListMarkdown(
  rules: readonly Shown[],
  link: (id: string) => string | undefined = () => undefined,
): string {
  const rows = sorted(rules).map((rule) => [
    linked(inline(code(rule.id)), link(rule.id)),
    inline(rule.level ?? defaultLevel(rule)),
    inline(rule.title),
  ]);
  return serialise([table([["Rule", "Risk or severity", "What it is about"].map(inline), ...rows])]);
}
