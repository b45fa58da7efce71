import { celEnv, isCelError, isCelList, plan, type CelInput } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";
import type { UnknownValue } from "../model/causes/policy.js";
import { lazy } from "../model/collections.js";
import { code, type Prose } from "../model/prose.js";
import { asText } from "../model/values.js";
import { parseCel, type Syntax } from "./cel-syntax.js";
import { FactMap, Facts, type Shape } from "./lazy-facts.js";
import { checkSyntax } from "./syntax-check.js";

/** By variable. A function stands for a value that is worked out only if the expression comes to it. */
export type Bindings = Readonly<Record<string, unknown>>;

export interface Expression {
  readonly reads: ReadonlySet<string>;
  readonly unknownValues: readonly UnknownValue[];
  /** Throws RuleError if CEL gives an error. */
  evaluate(bindings: Bindings): unknown;
}

export interface Message extends Pick<Expression, "unknownValues"> {
  readonly render: (bindings: Bindings) => Prose;
}

/** A rule that cannot be compiled or evaluated. The message is the cause. */
export class RuleError extends Error {}

const environment = lazy(() => celEnv({ funcs: strings }));

const ON_DEMAND: ProxyHandler<Bindings> = {
  get(bindings, name: string): unknown {
    const value = bindings[name];
    if (value instanceof Facts) return new FactMap(value);
    return typeof value === "function" ? (value as () => unknown)() : value;
  },
};

export function compileExpression(source: string, variables: Shape): Expression {
  let syntax: Syntax;
  try {
    syntax = parseCel(source);
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/^<input>:(\d+):(\d+): /, "at $1:$2, ") : "";
    throw new RuleError(`it is not valid CEL: ${code(cause)}`);
  }
  const { problems, unknownValues, reads } = checkSyntax(
    syntax,
    variables,
    (name) => environment().funcs.find(name) !== undefined,
  );
  if (problems[0]) throw new RuleError(problems[0]);
  const run = plan(environment(), syntax);
  return {
    reads,
    unknownValues,
    evaluate(bindings) {
      const result = run(new Proxy(bindings, ON_DEMAND) as Record<string, CelInput>);
      // CEL quotes the values that it stumbles on, and one may be a secret.
      if (isCelError(result))
        throw new RuleError(
          code(
            result.message.replace(/"[^]*"/, '"…"').replace(/^(unable|cannot).*/is, "a conversion failed"),
          ),
        );
      return result;
    },
  };
}

function show(value: unknown): string {
  if (isCelList(value)) return [...value].map(show).join(", ");
  return typeof value === "bigint" ? String(value) : asText(value);
}

/** Text with expressions in `{{ }}`. Their values stay text: they cannot add or close backticks. */
export function compileMessage(template: string, variables: Shape): Message {
  const parts = template
    .split(/\{\{(.*?)\}\}/s)
    .map((part, index) => (index % 2 === 0 ? part : compileExpression(part, variables)));
  return {
    unknownValues: parts.flatMap((part) => (typeof part === "string" ? [] : part.unknownValues)),
    render: (bindings) =>
      parts
        .map((part) => (typeof part === "string" ? part : code(show(part.evaluate(bindings))).slice(1, -1)))
        .join("")
        .trim(),
  };
}
