import { LIMITS } from "../../model/limits.js";
import { parsePipeline, unquote, type Pipeline } from "./pipeline.js";
import { TemplateError, tokenize, Unsupported, type Piece, type Token } from "./tokens.js";

export interface Branch {
  readonly type: "if" | "with" | "range";
  readonly pipeline: Pipeline;
  readonly body: readonly Node[];
  readonly otherwise: readonly Node[];
}

export type Node =
  | string
  | Branch
  | { readonly type: "print"; readonly pipeline: Pipeline }
  | { readonly type: "template"; readonly name: string; readonly pipeline?: Pipeline }
  | { readonly type: "break" | "continue" };

export interface Template {
  readonly body: readonly Node[];
  readonly defined: ReadonlyMap<string, readonly Node[]>;
}

interface Parser {
  /** In reverse. */
  readonly pieces: Piece[];
  readonly defined: Map<string, readonly Node[]>;
}

interface Scope {
  readonly variables: string[];
  readonly depth: number;
  readonly inRange: boolean;
}

export function parseTemplate(text: string): Template {
  const parser: Parser = { pieces: tokenize(text).reverse(), defined: new Map() };
  const { nodes, end } = parseList(parser, { variables: ["$"], depth: 0, inRange: false });
  if (end) throw new TemplateError("stray", end[0]?.text);
  return { body: nodes, defined: parser.defined };
}

/** Reads up to an `end` or an `else`, and gives that too. */
function parseList(parser: Parser, scope: Scope): { nodes: Node[]; end?: readonly Token[] } {
  if (scope.depth > LIMITS.nesting.most) throw new Unsupported();
  const nodes: Node[] = [];
  for (let piece = parser.pieces.pop(); piece !== undefined; piece = parser.pieces.pop()) {
    if (typeof piece === "string") nodes.push(piece);
    else if (piece[0]?.text === "end" || piece[0]?.text === "else") return { nodes, end: piece };
    else nodes.push(parseAction(piece, parser, scope));
  }
  return { nodes };
}

function parseToEnd(parser: Parser, scope: Scope): Node[] {
  const { nodes, end } = parseList(parser, scope);
  if (end?.[0]?.text !== "end" || end.length > 1) throw new TemplateError("no-end");
  return nodes;
}

function parseAction(tokens: readonly Token[], parser: Parser, scope: Scope): Node {
  const [first, ...rest] = tokens;
  const keyword = first?.text;
  switch (keyword) {
    case "if":
    case "with":
    case "range":
      return parseBranch(keyword, rest, parser, scope);
    case "define":
    case "block":
    case "template":
      return parseNamed(keyword, rest, parser, scope);
    case "break":
    case "continue":
      if (!scope.inRange) throw new TemplateError("outside-range", keyword);
      return { type: keyword };
    default: {
      const pipeline = parsePipeline(tokens, scope.variables);
      scope.variables.push(...pipeline.variables);
      return { type: "print", pipeline };
    }
  }
}

function parseBranch(type: Branch["type"], tokens: readonly Token[], parser: Parser, outer: Scope): Branch {
  const pipeline = parsePipeline(tokens, outer.variables);
  const scope = { ...outer, variables: [...outer.variables, ...pipeline.variables], depth: outer.depth + 1 };
  const { nodes: body, end } = parseList(parser, { ...scope, inRange: outer.inRange || type === "range" });
  const [closer, chained, ...rest] = end ?? [];
  if (closer?.text === "end" && !chained) return { type, pipeline, body, otherwise: [] };
  if (closer?.text !== "else") throw new TemplateError("no-end");
  if (!chained) return { type, pipeline, body, otherwise: parseToEnd(parser, scope) };
  if (chained.text !== type || type === "range") throw new Unsupported();
  return { type, pipeline, body, otherwise: [parseBranch(type, rest, parser, scope)] };
}

function parseNamed(
  keyword: "define" | "block" | "template",
  [quoted, ...rest]: readonly Token[],
  parser: Parser,
  scope: Scope,
): Node {
  if (quoted?.type !== "string") throw new TemplateError("no-name", keyword);
  const name = unquote(quoted);
  const pipeline = rest.length > 0 ? parsePipeline(rest, scope.variables) : undefined;
  if (keyword !== "template") {
    if (parser.defined.has(name)) throw new Unsupported();
    parser.defined.set(
      name,
      parseToEnd(parser, { variables: ["$"], depth: scope.depth + 1, inRange: false }),
    );
  }
  return keyword === "define" ? "" : { type: "template", name, pipeline };
}
