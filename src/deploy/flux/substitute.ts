import { stringify } from "yaml";
import { manifestOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import { LIMITS } from "../../model/limits.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import { isRecord, recordAt, textAt } from "../../model/values.js";

/** Flux's `postBuild` variables. One that is known with no value is set to something that we cannot or may not show. */
export type Variables = ReadonlyMap<string, string | undefined>;

const EXPRESSION = /\$\$|\$\{([_A-Za-z]\w*)(?:(:?[=-]|:[+?])([^${}]*)|(\^\^|,,))?\}/g;

/** A variable whose value is unknown stays as it is written, and so does a form that we do not evaluate. */
export function substituteText(text: string, variables: Variables): string {
  let room = LIMITS["file size"].most;
  return text.replace(
    EXPRESSION,
    (all, name?: string, operator?: string, fallback?: string, letterCase?: string) => {
      if (name === undefined) return "$";
      const value = variables.get(name)?.replaceAll("\n", "");
      if (value === undefined) return operator && !variables.has(name) ? (fallback ?? "") : all;
      room -= value.length;
      if (room < 0) return all;
      return letterCase
        ? letterCase === "^^"
          ? value.toUpperCase()
          : value.toLowerCase()
        : value || (fallback ?? "");
    },
  );
}

const EXEMPT = "kustomize.toolkit.fluxcd.io/substitute";

function isExempt({ body }: Manifest): boolean {
  return ["labels", "annotations"].some((key) => textAt(body, "metadata", key, EXEMPT) === "disabled");
}

/** After `${` come a name, and then the end or an operator. */
function parses(text: string): boolean {
  const lastEnd = text.lastIndexOf("}");
  return [...text.matchAll(/\$\$|\$\{(#\w+\}|\w+[}:=,^/#%])?/g)].every(
    ({ 0: all, 1: start, index }) => all === "$$" || (start !== undefined && index < lastEnd),
  );
}

function unparsableIn(value: unknown): KeyPath | undefined {
  if (typeof value === "string") return !value.includes("${") || parses(value) ? undefined : [];
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(recordAt(value))) {
    const keys = unparsableIn(key) ?? unparsableIn(item);
    if (keys) return [key, ...keys];
  }
  return undefined;
}

/** Where an object has a `${` that Flux cannot parse, such as `${{ x }}` or `${a.b}`. */
export function unparsableAt(object: Manifest): KeyPath | undefined {
  return isExempt(object) ? undefined : unparsableIn(object.body);
}

/** It is text replacement over the whole YAML, so it can alter a type or add a list. Undefined if the result does not parse. */
export function substitute(
  object: Manifest,
  variables: Variables,
  inputs: readonly string[],
): Manifest | undefined {
  const { body, namespace, origin } = object;
  if (isExempt(object) || !`${namespace}${JSON.stringify(body)}`.includes("$")) return object;
  const placed = {
    ...body,
    metadata: { ...recordAt(body, "metadata"), name: object.name, namespace: namespace || undefined },
  };
  const text = stringify(placed, { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false });
  const [document] = parseYaml(substituteText(text, variables)).documents;
  if (!isRecord(document?.value)) return undefined;
  const traced = { ...origin, inputs: [...inputs, ...(origin.inputs ?? [])] };
  return {
    ...manifestOf(document.value, traced, object.duplicateKeys),
    written: object.written ?? body,
    substituted: true,
  };
}
