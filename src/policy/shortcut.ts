import type { Bindings, Expression } from "./expression.js";
import { FactMap, Facts } from "./lazy-facts.js";

// Thousands of tools and capabilities look alike to a rule. CEL is pure, so where the facts that it reads have
// the same values as in an earlier case, so has its result.

interface Question {
  readonly variable: string;
  readonly field: string;
}

interface Branch extends Question {
  readonly byAnswer: Map<unknown, Branch | Leaf>;
}

interface Leaf {
  readonly result: unknown;
}

/** Stands for a value that cannot be compared cheaply. No path goes on from it. */
const OPAQUE = Symbol("opaque");

function answer(bindings: Bindings, { variable, field }: Question): unknown {
  const facts = bindings[variable];
  if (!(facts instanceof Facts)) return OPAQUE;
  const value: unknown = facts.get(field);
  if (typeof value !== "object") return value;
  return Array.isArray(value) && value.length === 0 ? null : OPAQUE;
}

function watched(bindings: Bindings, asked: Question[]): Bindings {
  return new Proxy(bindings, {
    get(_target, variable: string): unknown {
      const facts = bindings[variable];
      if (facts instanceof Facts) return new FactMap(facts, (field) => asked.push({ variable, field }));
      if (facts !== undefined) asked.push({ variable, field: "" });
      return facts;
    },
  });
}

/** The same expression, remembering its results. It must read facts by name alone, as the built-in rules do. */
export function withShortcuts(expression: Expression): Expression {
  const start = new Map<unknown, Branch | Leaf>();
  function remember(bindings: Bindings, asked: readonly Question[], result: unknown): void {
    let [choices, choice]: [Branch["byAnswer"], unknown] = [start, undefined];
    for (const question of asked) {
      const branch = choices.get(choice) ?? { ...question, byAnswer: new Map() };
      if ("result" in branch) return;
      choices.set(choice, branch);
      [choices, choice] = [branch.byAnswer, answer(bindings, question)];
      if (choice === OPAQUE) return;
    }
    choices.set(choice, { result });
  }
  return {
    ...expression,
    evaluate(bindings) {
      let node = start.get(undefined);
      while (node && "byAnswer" in node) node = node.byAnswer.get(answer(bindings, node));
      if (node) return node.result;
      const asked: Question[] = [];
      const result = expression.evaluate(watched(bindings, asked));
      remember(bindings, asked, result);
      return result;
    },
  };
}
