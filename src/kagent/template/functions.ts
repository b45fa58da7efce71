import { TemplateError, Unsupported } from "./tokens.js";

export type Context = Readonly<Record<string, string | readonly string[]>>;
export type Value = string | number | boolean | readonly string[] | Context;

export function isList(value: Value | undefined): value is readonly string[] {
  return Array.isArray(value);
}

export function isTrue(value: Value): boolean {
  return isList(value) ? value.length > 0 : Boolean(value);
}

export function print(value: Value): string {
  if (isList(value)) return `[${value.join(" ")}]`;
  if (typeof value === "object") throw new Unsupported();
  return String(value);
}

function compare([a, b]: readonly Value[]): number {
  if (a === undefined || b === undefined || typeof a !== typeof b || typeof a === "object")
    throw new Unsupported();
  return a < b ? -1 : Number(a > b);
}

function printf([format, ...args]: readonly Value[]): string {
  if (typeof format !== "string") throw new Unsupported();
  const text = format.replace(/%(.?)/gs, (_all, verb: string) => {
    if (verb === "%") return verb;
    const value = args.shift();
    if (verb === "q" && typeof value === "string" && /^[ -~]*$/.test(value)) return JSON.stringify(value);
    const fits =
      verb === "v" ||
      (verb === "d"
        ? typeof value === "number"
        : verb === "s" && (typeof value === "string" || isList(value)));
    if (value === undefined || !fits) throw new Unsupported();
    return print(value);
  });
  if (args.length > 0) throw new Unsupported();
  return text;
}

function itemsOf(name: string, [list, ...indexes]: readonly Value[]): Value {
  const [first = 0, second] = indexes;
  if (
    !isList(list) ||
    indexes.length === 0 ||
    typeof first !== "number" ||
    (second !== undefined && typeof second !== "number")
  )
    throw new Unsupported();
  const end = second ?? list.length;
  const found =
    name === "index"
      ? list[first]
      : first >= 0 && first <= end && end <= list.length
        ? list.slice(first, end)
        : undefined;
  if (found === undefined) throw new TemplateError("past-end", name, list);
  return found;
}

/** Go's own functions. A use that we cannot reproduce exactly is unsupported. */
export function callBuiltIn(name: string, args: readonly Value[]): Value {
  const [first] = args;
  switch (name) {
    case "eq":
      if (first === undefined || args.length < 2) break;
      return args.slice(1).some((other) => compare([first, other]) === 0);
    case "ne":
      return compare(args) !== 0;
    case "lt":
      return compare(args) < 0;
    case "le":
      return compare(args) <= 0;
    case "gt":
      return compare(args) > 0;
    case "ge":
      return compare(args) >= 0;
    case "not":
      if (first === undefined) break;
      return !isTrue(first);
    case "len":
      if (typeof first === "string") return Buffer.byteLength(first);
      if (isList(first)) return first.length;
      break;
    case "index":
    case "slice":
      return itemsOf(name, args);
    case "print":
      return args
        .map(
          (arg, index) =>
            (index > 0 && typeof arg !== "string" && typeof args[index - 1] !== "string" ? " " : "") +
            print(arg),
        )
        .join("");
    case "println":
      return `${args.map(print).join(" ")}\n`;
    case "printf":
      return printf(args);
  }
  throw new Unsupported();
}
