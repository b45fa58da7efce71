import type { Syntax as Expr } from "./cel-syntax.js";
import { nearest } from "../model/nearest.js";
import { code, codeList, type Prose } from "../model/prose.js";
import type { Shape } from "./lazy-facts.js";

export interface Usage {
  readonly problems: Prose[];
  /** The rule's variables that it reads, and `variable.field` for their own fields. */
  readonly reads: Set<string>;
}

interface Scope {
  readonly names: Shape;
  readonly locals: ReadonlySet<string>;
  readonly usage: Usage;
  readonly isFunction: (name: string) => boolean;
}

const TYPE_NAMES = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];
const OPERATOR = /^[^a-z]/i;

/** Finds unknown names when a rule is loaded. At evaluation they would hide behind `&&` until the day they matter. */
export function checkNames(expr: Expr, variables: Shape, isFunction: (name: string) => boolean): Usage {
  const usage: Usage = { problems: [], reads: new Set() };
  visit(expr, { names: variables, locals: new Set(), usage, isFunction });
  return usage;
}

function lookUp(shape: Shape, name: string, noun: string, { usage }: Scope): Shape | null {
  if (Object.hasOwn(shape, name)) return shape[name] ?? null;
  const meant = nearest(name, Object.keys(shape));
  const hint = meant ? `did you mean ${code(meant)}?` : `there are ${codeList(Object.keys(shape), 30)}`;
  usage.problems.push(`there is no ${noun} ${code(name)}; ${hint}`);
  return null;
}

function select(operand: Expr | undefined, field: string, scope: Scope): Shape | null {
  const shape = visit(operand, scope);
  if (operand?.exprKind.case === "identExpr")
    scope.usage.reads.add(`${operand.exprKind.value.name}.${field}`);
  return shape && lookUp(shape, field, "field", scope);
}

/** Gives the shape of the value. A list has the shape of its items. */
function visit(expr: Expr | undefined, scope: Scope): Shape | null {
  const node = expr?.exprKind;
  switch (node?.case) {
    case "identExpr": {
      const { name } = node.value;
      if (!scope.locals.has(name) && TYPE_NAMES.includes(name)) return null;
      if (!scope.locals.has(name)) scope.usage.reads.add(name);
      return lookUp(scope.names, name, "variable", scope);
    }
    case "selectExpr":
      return select(node.value.operand, node.value.field, scope);
    case "callExpr":
      return visitCall(node.value, scope);
    case "listExpr":
      return node.value.elements.map((element) => visit(element, scope))[0] ?? null;
    case "structExpr":
      for (const { keyKind, value } of node.value.entries)
        [keyKind.case === "mapKey" ? keyKind.value : undefined, value].forEach((part) => visit(part, scope));
      return null;
    case "comprehensionExpr": {
      const { iterVar, iterRange, accuVar, loopCondition, loopStep } = node.value;
      const names = { ...scope.names, [iterVar]: visit(iterRange, scope), [accuVar]: null };
      const inner = { ...scope, names, locals: new Set([...scope.locals, iterVar, accuVar]) };
      visit(loopCondition, inner);
      return visit(loopStep, inner);
    }
    default:
      return null;
  }
}

function visitCall(
  { function: name, target, args }: Extract<Expr["exprKind"], { case: "callExpr" }>["value"],
  scope: Scope,
): Shape | null {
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
  const shapes = args.map((arg) => visit(arg, scope));
  // Indexing keeps the items' shape, and so do the `+` and `?:` that `filter` and `map` expand to.
  if (name === "_[_]") return shapes[0] ?? null;
  return name === "_+_" || name === "_?_:_" ? (shapes.find(Boolean) ?? null) : null;
}
