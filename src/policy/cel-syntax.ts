import { parse } from "@bufbuild/cel";

export type Syntax = ReturnType<typeof parse>["expr"];

/** On its own, so that the bundle can hold the built-in conditions ready parsed. */
export function parseCel(source: string): Syntax {
  return parse(source).expr;
}
