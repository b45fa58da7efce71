import type { UnknownValue } from "../model/causes/policy.js";
import { nearest } from "../model/nearest.js";
import { code, codeList, type Prose } from "../model/prose.js";
import type { Syntax as Expr } from "./cel-syntax.js";
import { Choices, type Shape } from "./lazy-facts.js";

export interface Usage {
  readonly problems: Prose[];
  /** Comparisons whose answer never varies. The rule can run all the same. */
  readonly unknownValues: UnknownValue[];
  /** The rule's variables that it reads, and `variable.field` for their own fields. */
  readonly reads: Set<string>;
}

/** Constants that are written in the rule. */
class Literals {
  constructor(readonly values: readonly string[]) {}
}

/** What is known of a value, or of a list's items. */
type Known = Shape | Choices | Literals | null;

interface Scope {
  readonly variables: Shape;
  readonly locals: ReadonlyMap<string, Known>;
  readonly usage: Usage;
  readonly isFunction: (name: string) => boolean;
}

const TYPE_NAMES = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];
const OPERATOR = /^[^a-z]/i;
const COMPARISONS = ["_==_", "_!=_", "@in"];
/** The list that `filter` and `map` start from. */
const ACCUMULATOR = new Literals([]);

/** Finds unknown names and values when a rule is loaded. At evaluation they would hide until the day they matter. */
export function checkSyntax(expr: Expr, variables: Shape, isFunction: (name: string) => boolean): Usage {
  const usage: Usage = { problems: [], unknownValues: [], reads: new Set() };
  visit(expr, { variables, locals: new Map(), usage, isFunction });
  return usage;
}

function hasFields(known: Known | undefined): known is Shape {
  return !!known && !(known instanceof Choices) && !(known instanceof Literals);
}

function lookUp(shape: Shape, name: string, noun: string, { usage }: Scope): Known {
  if (Object.hasOwn(shape, name)) return shape[name] ?? null;
  const meant = nearest(name, Object.keys(shape));
  const hint = meant ? `did you mean ${code(meant)}?` : `there are ${codeList(Object.keys(shape), 30)}`;
  usage.problems.push(`there is no ${noun} ${code(name)}; ${hint}`);
  return null;
}

function select(operand: Expr | undefined, field: string, scope: Scope): Known {
  const known = visit(operand, scope);
  if (operand?.exprKind.case === "identExpr")
    scope.usage.reads.add(`${operand.exprKind.value.name}.${field}`);
  return hasFields(known) ? lookUp(known, field, "field", scope) : null;
}

function withoutChoices(shape: Shape): Shape {
  return Object.fromEntries(
    Object.entries(shape).map(([name, known]) => [name, hasFields(known) ? withoutChoices(known) : null]),
  );
}

/** For a value that is any one of several. Unless all are the same fact, it is no longer enumerated. */
function either(options: readonly Known[], fields: Known | undefined = options.find(hasFields)): Known {
  const [first = null, ...rest] = options.filter((each) => each !== ACCUMULATOR);
  if (rest.every((each) => each === first)) return first;
  if (hasFields(fields)) return withoutChoices(fields);
  return new Literals(options.flatMap((each) => (each instanceof Literals ? each.values : [])));
}

function compare(
  operator: string,
  choices: Known | undefined,
  written: Known | undefined,
  { usage }: Scope,
): void {
  if (!(choices instanceof Choices && written instanceof Literals)) return;
  const { fact, values } = choices;
  const named = values.filter(Boolean);
  // `agent.type != ""` asks whether there is an agent.
  const accepted = operator === "_!=_" ? [...values, ""] : values;
  for (const value of written.values.filter((each) => !accepted.includes(each)))
    usage.unknownValues.push({ fact, value, meant: nearest(value, named), values: named });
}

function visit(expr: Expr | undefined, scope: Scope): Known {
  const node = expr?.exprKind;
  switch (node?.case) {
    case "constExpr": {
      const constant = node.value.constantKind;
      return constant.case === "stringValue" ||
        constant.case === "int64Value" ||
        constant.case === "boolValue"
        ? new Literals([String(constant.value)])
        : null;
    }
    case "identExpr": {
      const { name } = node.value;
      if (scope.locals.has(name)) return scope.locals.get(name) ?? null;
      if (TYPE_NAMES.includes(name)) return null;
      scope.usage.reads.add(name);
      return lookUp(scope.variables, name, "variable", scope);
    }
    case "selectExpr": {
      const known = select(node.value.operand, node.value.field, scope);
      // `has(a.b)` is true or false, whatever `b` is.
      return node.value.testOnly ? null : known;
    }
    case "callExpr":
      return visitCall(node.value, scope);
    case "listExpr": {
      const items = node.value.elements.map((element) => visit(element, scope));
      return either(items, items[0]);
    }
    case "structExpr":
      for (const { keyKind, value } of node.value.entries)
        [keyKind.case === "mapKey" ? keyKind.value : undefined, value].forEach((part) => visit(part, scope));
      return null;
    case "comprehensionExpr": {
      const { iterVar, iterRange, accuVar, loopCondition, loopStep } = node.value;
      const locals = new Map(scope.locals).set(iterVar, visit(iterRange, scope)).set(accuVar, ACCUMULATOR);
      visit(loopCondition, { ...scope, locals });
      return visit(loopStep, { ...scope, locals });
    }
    default:
      return null;
  }
}

function visitCall(
  { function: name, target, args }: Extract<Expr["exprKind"], { case: "callExpr" }>["value"],
  scope: Scope,
): Known {
  const index = args[1]?.exprKind;
  if (name === "_[_]" && index?.case === "constExpr" && index.value.constantKind.case === "stringValue") {
    return select(args[0], index.value.constantKind.value, scope);
  }
  // The parser expands each `has` that is well formed.
  if (name === "has")
    scope.usage.problems.push('`has` takes a field, as in `has(a.b)`; for any other key write `"key" in a`');
  else if (!OPERATOR.test(name) && !scope.isFunction(name))
    scope.usage.problems.push(`there is no function ${code(name)}`);
  visit(target, scope);
  const operands = args.map((arg) => visit(arg, scope));
  const [left, right] = operands;
  if (COMPARISONS.includes(name)) {
    compare(name, left, right, scope);
    compare(name, right, left, scope);
  }
  // Indexing keeps what is known of the items, and so do the `+` and `?:` that `filter` and `map` expand to.
  if (name === "_[_]") return left instanceof Literals ? null : (left ?? null);
  if (name === "_?_:_") return either(operands.slice(1));
  // Any other `+` may join two texts into a third.
  return name === "_+_" && (left === ACCUMULATOR || operands.some(hasFields)) ? either(operands) : null;
}
