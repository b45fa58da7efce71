import type { TemplateFailure } from "../../model/causes/template.js";

/** Go's `text/template` would refuse it. */
export class TemplateError extends Error {
  readonly failure: TemplateFailure;

  constructor(is: TemplateFailure["is"], word = "", known: readonly string[] = []) {
    super(is);
    this.failure = { is, word, known };
  }
}

/** Valid or not, it is beyond us. That is never an error of the user's. */
export class Unsupported extends Error {}

export interface Token {
  readonly type: "string" | "char" | "number" | "field" | "variable" | "word" | "mark";
  readonly text: string;
  /** Nothing stands between it and the token before. */
  readonly joined: boolean;
}

/** Text, or the tokens of one `{{ }}`. */
export type Piece = string | readonly Token[];

const TOKENS: readonly [Token["type"], RegExp][] = [
  ["string", /"(?:[^"\\\n]|\\.){0,10000}"|`[^`]*`/y],
  ["char", /'(?:[^'\\\n]|\\.){0,10000}'/y],
  ["number", /[-+]?\.?\d[\w.]*/y],
  ["field", /\.[\p{L}\p{N}_]*/uy],
  ["variable", /\$[\p{L}\p{N}_]*/uy],
  ["word", /[\p{L}_][\p{L}\p{N}_]*/uy],
  ["mark", /:=|[^"'`]/y],
];
const SPACE = /[ \t\r\n]*/y;
const CLOSE = /[ \t\r\n]-\}\}|\}\}/y;
const BLANK = " \t\r\n";

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function tokenAt(text: string, at: number, joined: boolean): Token {
  for (const [type, pattern] of TOKENS) {
    const found = matchAt(pattern, text, at);
    if (found) return { type, text: found, joined };
  }
  throw new TemplateError(at < text.length ? "open-quote" : "open-directive");
}

/** Reads from just after `{{` to just after `}}`. A comment has no tokens to give. */
function readAction(text: string, start: number): { tokens?: Token[]; close: string; end: number } {
  if (text.startsWith("/*", start)) {
    const after = text.indexOf("*/", start + 2) + 2;
    const close = after > 1 ? matchAt(CLOSE, text, after) : undefined;
    if (!close) throw new TemplateError("open-comment");
    return { close, end: after + close.length };
  }
  const tokens: Token[] = [];
  for (let at = start; ;) {
    const gap = matchAt(SPACE, text, at)?.length ?? 0;
    at += gap;
    const trimming = gap > 0 && text.startsWith("-}}", at);
    if (trimming || text.startsWith("}}", at))
      return { tokens, close: trimming ? "-}}" : "}}", end: at + (trimming ? 3 : 2) };
    const token = tokenAt(text, at, gap === 0 && tokens.length > 0);
    tokens.push(token);
    at += token.text.length;
  }
}

export function tokenize(text: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (let open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", at)) {
    const trims = /^-[ \t\r\n]/.test(text.slice(open + 2, open + 4));
    let end = open;
    while (trims && end > at && BLANK.includes(text.charAt(end - 1))) end -= 1;
    pieces.push(text.slice(at, end));
    const action = readAction(text, open + (trims ? 4 : 2));
    if (action.tokens) pieces.push(action.tokens);
    at = action.end + (action.close.includes("-") ? (matchAt(SPACE, text, action.end)?.length ?? 0) : 0);
  }
  return [...pieces, text.slice(at)];
}
