import { redact } from "./secrets.js";

/**
 * A sentence for a reviewer. Its only markup is a pair of backticks around a name or value, which
 * `code` adds. Renderers treat all the rest, and all that is inside the backticks, as plain text.
 */
export type Prose = string;

const LONGEST_QUOTE = 200;

/** Quotes text from a manifest. It cannot close its own quotes. */
export function code(text: string): Prose {
  // Half a token is no longer recognised as one, so hide before cutting.
  const shown = text.length > LONGEST_QUOTE ? `${redact(text).slice(0, LONGEST_QUOTE)}…` : text;
  return `\`${shown.replaceAll("`", "ˋ") || '""'}\``;
}

/** "`a`, `b` and 3 more" */
export function codeList(texts: readonly string[], most = 5): Prose {
  const shown = texts.slice(0, most).map(code);
  if (texts.length > most) shown.push(`${texts.length - most} more`);
  const last = shown.pop() ?? "";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function withFullStop(text: Prose): Prose {
  return /[.?]$/.test(text) ? text : `${text}.`;
}
