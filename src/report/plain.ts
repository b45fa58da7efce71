import type { Prose } from "../model/prose.js";

export interface Span {
  readonly text: string;
  /** A name or value, as opposed to the words around it. */
  readonly quoted: boolean;
}

/** Controls, bidirectional marks and all else that prints as nothing, but for the selector that ends an emoji. */
export const INVISIBLE =
  /(?!(?<=\p{Extended_Pictographic})\uFE0F)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** One line in which every character can be seen, and none acts on a terminal. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `⟨U+${hex.padStart(4, "0")}⟩`;
  });
}

export function visibleLines(text: string): string[] {
  const lines = text.replace(/\n$/, "").split("\n");
  return lines.map((line) => line.split("\t").map(visible).join("\t"));
}

/** The pieces of a sentence, made visible. A backtick with no partner is an ordinary character. */
export function spans(prose: Prose): Span[] {
  return prose
    .trim()
    .split(/`([^`]+)`/)
    .map((piece, index) => {
      const quoted = index % 2 === 1;
      return { quoted, text: visible(quoted ? piece : piece.replace(/[ \t\r\n]+/g, " ")) };
    })
    .filter(({ text }) => text !== "");
}

/** One line with no markup, for places that render none. */
export function plainText(prose: Prose): string {
  return spans(prose)
    .map(({ text }) => text)
    .join("");
}
