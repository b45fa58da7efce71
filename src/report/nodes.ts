import type { BlockContent, Code, List, Paragraph, PhrasingContent, Table } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Prose } from "../model/prose.js";
import { spans, visibleLines, type Span } from "./plain.js";

// Every string becomes Markdown here, and nowhere else.

const LONGEST_PROSE = 2000;

/**
 * GitHub finds mentions, references, addresses, commits, emoji and maths after it has parsed the
 * Markdown, so a backslash does not stop them. It leaves code alone.
 */
const ACTS_ON_GITHUB = /[@#$]|:\/\/|www\.|gh-\d|[\da-f]{7}|:[\w+-]+:/i;

export function serialise(blocks: readonly BlockContent[]): string {
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })];
  return toMarkdown({ type: "root", children: [...blocks] }, { bullet: "-", extensions });
}

export function inline(prose: Prose): PhrasingContent[] {
  return inertSpans(prose).map(({ text, quoted }) =>
    // In a table's code, parsers disagree on whether `\\|` ends the cell.
    quoted ? { type: "inlineCode", value: text.replaceAll("\\|", "⧵|") } : { type: "text", value: text },
  );
}

/** Words of our own, with the spaces around them kept. */
export function words(value: string): PhrasingContent {
  return { type: "text", value };
}

export function strong(children: PhrasingContent[]): PhrasingContent[] {
  return children.length > 0 ? [{ type: "strong", children }] : [];
}

export function linked(children: PhrasingContent[], url: string | undefined): PhrasingContent[] {
  return url ? [{ type: "link", url, children }] : children;
}

export function small(children: PhrasingContent[]): PhrasingContent[] {
  return [{ type: "html", value: "<sub>" }, ...children, { type: "html", value: "</sub>" }];
}

export const LINE_BREAK: PhrasingContent = { type: "html", value: "<br>" };

export function heading(prose: Prose): BlockContent {
  return { type: "heading", depth: 3, children: inline(prose) };
}

export function paragraph(prose: Prose): Paragraph {
  return { type: "paragraph", children: inline(prose) };
}

/** A fold takes as much room as one item, so it never hides just one. */
export function openAndFolded<Item>(items: readonly Item[], most: number): [Item[], Item[]] {
  const shown = items.length > most + 1 ? most : items.length;
  return [items.slice(0, shown), items.slice(shown)];
}

export function bullets(items: readonly PhrasingContent[][]): List {
  return {
    type: "list",
    spread: false,
    children: items.map((children) => ({ type: "listItem", children: [{ type: "paragraph", children }] })),
  };
}

export function table(rows: readonly PhrasingContent[][][]): Table {
  return {
    type: "table",
    children: rows.map((cells) => ({
      type: "tableRow",
      children: cells.map((children) => ({ type: "tableCell", children })),
    })),
  };
}

export function codeBlock(lang: string, text: string): Code {
  return { type: "code", lang, value: withoutMarkers(visibleLines(text).join("\n")) };
}

/** Nothing, when there is nothing to fold. */
export function folded(summary: Prose, blocks: readonly BlockContent[]): BlockContent[] {
  if (blocks.length === 0) return [];
  const label = inertSpans(summary).map(({ text, quoted }) => {
    const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
    return quoted ? `<code>${escaped}</code>` : escaped;
  });
  return [
    { type: "html", value: `<details><summary>${label.join("")}</summary>` },
    ...blocks,
    { type: "html", value: "</details>" },
  ];
}

function inertSpans(prose: Prose): Span[] {
  const shown = prose.length > LONGEST_PROSE ? `${prose.slice(0, LONGEST_PROSE)}…` : prose;
  const joined: Span[] = [];
  // Two code spans side by side would read as one longer run of backticks, and let their text out.
  for (const span of spans(shown).flatMap(quoteActiveWords)) {
    const before = joined.at(-1)?.quoted === span.quoted ? joined.pop() : undefined;
    joined.push({ quoted: span.quoted, text: (before?.text ?? "") + span.text });
  }
  return joined.map(({ text, quoted }) => ({ quoted, text: withoutMarkers(text) }));
}

function quoteActiveWords(span: Span): Span[] {
  if (span.quoted || !ACTS_ON_GITHUB.test(span.text)) return [span];
  const pieces = span.text.split(/( )/).filter(Boolean);
  return pieces.map((text) => ({ text, quoted: ACTS_ON_GITHUB.test(text) }));
}

/** Hidden markers are looked for in a comment's source, where code is no protection. */
function withoutMarkers(text: string): string {
  return text.replaceAll("<!--", "<!‐‐");
}
