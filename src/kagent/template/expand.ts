import type { TemplateFailure } from "../../model/causes/template.js";
import { LIMITS } from "../../model/limits.js";
import { callBuiltIn, isList, isTrue, print, type Context, type Value } from "./functions.js";
import { parseTemplate, type Branch, type Node, type Template } from "./parse.js";
import type { Operand, Pipeline } from "./pipeline.js";
import { TemplateError, Unsupported } from "./tokens.js";

/** With neither, the template uses something that we cannot evaluate. */
export interface Expansion {
  readonly text?: string;
  readonly error?: TemplateFailure;
}

interface Run {
  readonly defined: Template["defined"];
  readonly include: (key: string) => string;
  readonly output: string[];
  size: number;
  steps: number;
}

interface Frame {
  readonly dot: Value | undefined;
  /** Innermost last. */
  readonly variables: { readonly name: string; value: Value | undefined }[];
  readonly depth: number;
}

type Jump = "break" | "continue" | undefined;

/** Expands a Go `text/template` as kagent does. What `include` gives is not expanded again. */
export function expand(text: string, context: Context, include: (key: string) => string): Expansion {
  try {
    const { body, defined } = parseTemplate(text);
    const run: Run = { defined, include, output: [], size: 0, steps: 0 };
    walk(body, { dot: context, variables: [{ name: "$", value: context }], depth: 0 }, run);
    return { text: run.output.join("") };
  } catch (error) {
    if (error instanceof TemplateError) return { error: error.failure };
    if (error instanceof Unsupported) return {};
    throw error;
  }
}

function spend(run: Run, size = 0): void {
  run.steps += 1 + (size >> 8);
  if (size > LIMITS["prompt size"].most) throw new TemplateError("too-long");
  if (run.steps > LIMITS["template steps"].most) throw new TemplateError("too-many-steps");
}

function write(text: string, run: Run): void {
  run.size += text.length;
  spend(run, run.size > LIMITS["prompt size"].most ? run.size : 0);
  run.output.push(text);
}

function walk(nodes: readonly Node[], outer: Frame, run: Run): Jump {
  if (outer.depth > LIMITS.nesting.most * 2) throw new Unsupported();
  const frame = { ...outer, variables: [...outer.variables], depth: outer.depth + 1 };
  spend(run);
  for (const node of nodes) {
    const jump = step(node, frame, run);
    if (jump) return jump;
  }
  return undefined;
}

function step(node: Node, frame: Frame, run: Run): Jump {
  if (typeof node === "string") write(node, run);
  else if ("body" in node) return branch(node, { ...frame, variables: [...frame.variables] }, run);
  else if (node.type === "template") {
    const body = run.defined.get(node.name);
    if (!body) throw new TemplateError("no-template", node.name);
    const dot = node.pipeline && evaluate(node.pipeline, frame, run);
    walk(body, { dot, variables: [{ name: "$", value: dot }], depth: frame.depth }, run);
  } else if (node.type === "print") {
    const value = evaluate(node.pipeline, frame, run);
    if (node.pipeline.variables.length > 0) assign(node.pipeline, [value], frame);
    else write(print(value), run);
  } else return node.type;
  return undefined;
}

function assign({ variables, declares }: Pipeline, values: readonly Value[], frame: Frame): void {
  variables.forEach((name, index) => {
    const value = values.at(index - variables.length);
    const known = declares ? undefined : frame.variables.findLast((variable) => variable.name === name);
    if (known) known.value = value;
    else frame.variables.push({ name, value });
  });
}

function branch({ type, pipeline, body, otherwise }: Branch, frame: Frame, run: Run): Jump {
  const value = evaluate(pipeline, frame, run);
  assign(pipeline, [value], frame);
  if (type !== "range")
    return isTrue(value)
      ? walk(body, type === "with" ? { ...frame, dot: value } : frame, run)
      : walk(otherwise, frame, run);
  if (typeof value === "string") throw new TemplateError("range-over-text");
  if (!isList(value) && typeof value !== "number") throw new Unsupported();
  const length = isList(value) ? value.length : value;
  for (let index = 0; index < length; index += 1) {
    const dot = isList(value) ? (value[index] ?? "") : index;
    const inner = { ...frame, dot, variables: [...frame.variables] };
    assign(pipeline, [index, dot], inner);
    if (walk(body, inner, run) === "break") break;
  }
  return length > 0 ? undefined : walk(otherwise, frame, run);
}

function evaluate({ commands }: Pipeline, frame: Frame, run: Run): Value {
  return commands.reduce<Value[]>((piped, operands) => [command(operands, piped, frame, run)], [])[0] ?? "";
}

function command(
  [first, ...rest]: readonly Operand[],
  piped: readonly Value[],
  frame: Frame,
  run: Run,
): Value {
  if (!first) throw new Unsupported();
  const { term, fields } = first;
  if (term.type !== "function" && rest.length + piped.length > 0) throw new TemplateError("not-a-function");
  const args = [
    ...rest.map((operand) => () => command([operand], [], frame, run)),
    ...piped.map((value) => () => value),
  ];
  let value: Value | undefined;
  if (term.type === "function") value = call(term.name, args, run);
  else if (term.type === "constant") value = term.value;
  else if (term.type === "group") value = evaluate(term.pipeline, frame, run);
  else
    value =
      term.type === "dot" ? frame.dot : frame.variables.findLast(({ name }) => name === term.name)?.value;
  if (value === undefined) throw new Unsupported();
  spend(run, typeof value === "string" ? value.length : 0);
  return fields.reduce<Value>(fieldOf, value);
}

function fieldOf(value: Value, name: string): Value {
  if (typeof value !== "object" || isList(value)) throw new TemplateError("dot-moved", name);
  const found = Object.hasOwn(value, name) ? value[name] : undefined;
  if (found !== undefined) return found;
  throw new TemplateError("no-field", name, Object.keys(value));
}

function call(name: string, args: readonly (() => Value)[], run: Run): Value {
  if (name === "and" || name === "or") {
    let value: Value | undefined;
    for (const arg of args) if (isTrue((value = arg())) === (name === "or")) break;
    if (value === undefined) throw new Unsupported();
    return value;
  }
  const values = args.map((arg) => arg());
  if (name !== "include") return callBuiltIn(name, values);
  if (values.length !== 1 || typeof values[0] !== "string") throw new TemplateError("include-arguments");
  return run.include(values[0]);
}
