import type { KeyPath } from "../../../model/location.js";
import { nearest } from "../../../model/nearest.js";
import { code, codeList, type Prose } from "../../../model/prose.js";
import { masked } from "../../../model/secrets.js";
import { asText, valueAt } from "../../../model/values.js";
import type { Advice, Fault } from "./schema-problem.js";
import { pathText } from "./field-map.js";

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  undefined: "empty",
};

export function adviceOn(fault: Exclude<Fault, { is: "unknown" }>, body: unknown): Advice {
  const field = code(pathText(fault.keys));
  const value = valueAt(body, ...fault.keys);
  switch (fault.is) {
    case "rule":
      return fault;
    case "missing":
      return fault.advice ?? { says: `${field} is missing`, fix: `Add ${code(String(fault.keys.at(-1)))}.` };
    case "limit": {
      const has = Array.isArray(value) ? ` and has ${value.length}` : "";
      return { says: `${field} must ${fault.must}${has}`, fix: `Change it to ${fault.must}.` };
    }
    case "enum":
      return notAnOption(fault.keys, value, fault.options);
    case "type": {
      const found = TYPE_WORDS[Array.isArray(value) ? "array" : typeof value] ?? "";
      const wanted = TYPE_WORDS[fault.expected] ?? fault.expected;
      return {
        says: `${field} must be ${wanted} and is ${found}`,
        fix: retype(fault.keys, value, fault.expected) ?? `Write it as ${wanted}.`,
      };
    }
  }
}

function notAnOption(keys: KeyPath, value: unknown, options: readonly string[]): Advice {
  const shown = asText(masked(value, keys));
  const says = `${code(pathText(keys))} cannot be ${shown ? code(shown) : "this value"}`;
  const meant = nearest(asText(value), options, Math.min(2, Math.floor(asText(value).length / 4)));
  if (!meant) return { says, fix: `Choose among ${codeList(options, options.length)}.` };
  return {
    says: `${says} (did you mean \`${meant}\`?)`,
    fix: `Write \`${meant}\`.`,
    autofix: { type: "set-value", value: meant },
  };
}

function retype(keys: KeyPath, value: unknown, expected: string): Prose | undefined {
  if (value === undefined) return "Remove the empty item.";
  if (pathText(keys) === "spec.deployment.env")
    return "An MCPServer takes `NAME: value` pairs, unlike a Pod. Name Secrets under `secretRefs`.";
  if (expected === "array") return "Start each item on a line of its own, with `- `.";
  if (expected !== "string") return undefined;
  if (typeof value === "boolean")
    return "Put it in quotes: kubectl reads a bare yes, no, on, off, y or n as true or false.";
  if (typeof value !== "number") return undefined;
  return /timeout$/i.test(String(keys.at(-1))) ? "Give it a unit, as in `30s`." : "Put it in quotes.";
}
