import { LIMITS } from "../../model/limits.js";
import { TemplateError, Unsupported, type Token } from "./tokens.js";

export type Term =
  | { readonly type: "constant"; readonly value: string | number | boolean }
  | { readonly type: "dot" }
  | { readonly type: "variable" | "function"; readonly name: string }
  | { readonly type: "group"; readonly pipeline: Pipeline };

export interface Operand {
  readonly term: Term;
  readonly fields: readonly string[];
}

export interface Pipeline {
  readonly variables: readonly string[];
  /** `:=`, as against `=`. */
  readonly declares: boolean;
  readonly commands: readonly (readonly Operand[])[];
}

/** Go's own functions, and kagent's one. */
const FUNCTIONS = new Set(
  "include and or not len index slice print printf println eq ne lt le gt ge html js urlquery call".split(
    " ",
  ),
);

export function unquote({ text }: Token): string {
  if (text.startsWith("`")) return text.slice(1, -1).replaceAll("\r", "");
  try {
    return JSON.parse(text) as string;
  } catch {
    // Go has escapes that JSON lacks.
    throw new Unsupported();
  }
}

function wordTerm({ text }: Token): Term {
  if (text === "true" || text === "false") return { type: "constant", value: text === "true" };
  if (text === "nil") throw new Unsupported();
  if (!FUNCTIONS.has(text)) throw new TemplateError("no-function", text);
  return { type: "function", name: text };
}

function readTerm(token: Token, rest: Token[], known: readonly string[], depth: number): Term {
  switch (token.type) {
    case "string":
      return { type: "constant", value: unquote(token) };
    case "char":
      if (/^'(\\[^]+|[^])'$/u.test(token.text)) throw new Unsupported();
      throw new TemplateError("single-quotes");
    case "number":
      if (!/^[-+]?(0|[1-9]\d{0,14})$/.test(token.text)) throw new Unsupported();
      return { type: "constant", value: Number(token.text) };
    case "field":
      if (token.text !== ".") rest.push({ ...token, joined: true });
      return { type: "dot" };
    case "variable":
      if (!known.includes(token.text)) throw new TemplateError("no-variable", token.text);
      return { type: "variable", name: token.text };
    case "word":
      return wordTerm(token);
    case "mark":
      if (token.text !== "(") throw new TemplateError("unexpected", token.text);
      return {
        type: "group",
        pipeline: { variables: [], declares: false, commands: readCommands(rest, known, depth + 1) },
      };
  }
}

/** `rest` is in reverse, so that the next token pops off its end. */
function readCommands(rest: Token[], known: readonly string[], depth: number): Operand[][] {
  if (depth > LIMITS.nesting.most) throw new Unsupported();
  const commands: Operand[][] = [[]];
  let token = rest.pop();
  for (; token && !(token.text === ")" && depth > 0); token = rest.pop()) {
    const command = commands.at(-1) ?? [];
    if (token.text === "|") {
      commands.push([]);
      continue;
    }
    if (token.text === ":=" || token.text === "=") throw new Unsupported();
    if (token.joined && command.length > 0) throw new TemplateError("no-space", token.text);
    const term = readTerm(token, rest, known, depth);
    const fields: string[] = [];
    while (rest.at(-1)?.type === "field" && rest.at(-1)?.joined) fields.push(rest.pop()?.text.slice(1) ?? "");
    command.push({ term, fields });
  }
  if (!token && depth > 0) throw new TemplateError("open-parenthesis");
  // Go lets a pipeline end in `|`.
  if (commands.length > 1 && commands.at(-1)?.length === 0) commands.pop();
  if (commands.some((command) => command.length === 0)) throw new TemplateError("empty");
  return commands;
}

export function parsePipeline(tokens: readonly Token[], known: readonly string[]): Pipeline {
  const sign = tokens.slice(0, 4).findIndex(({ text }) => text === ":=" || text === "=");
  const assigned = sign > 0 && tokens[0]?.type === "variable" ? tokens.slice(0, sign + 1) : [];
  const variables = assigned.filter(({ type }) => type === "variable").map(({ text }) => text);
  return {
    variables,
    declares: assigned.at(-1)?.text === ":=",
    commands: readCommands(tokens.slice(assigned.length).reverse(), [...known, ...variables], 0),
  };
}
