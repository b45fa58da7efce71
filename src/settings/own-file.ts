import { parseDocument } from "yaml";
import * as z from "zod";
import { parseYaml } from "../manifests/parse.js";
import { LIMITS, pastLimit } from "../model/limits.js";
import { formatKeys, type KeyPath } from "../model/location.js";
import { nearest } from "../model/nearest.js";
import { fileLine, type Place } from "../model/problem.js";
import { code, codeList, type Prose } from "../model/prose.js";
import { recordAt, type Fields } from "../model/values.js";
import { readText, type Tree } from "../tree/tree.js";

export interface FileProblem {
  readonly at: Place;
  readonly cause: Prose;
}

export type OwnFile<Value> =
  | { readonly value: Value; readonly written: Fields; readonly problems?: undefined }
  | { readonly value?: undefined; readonly written?: Fields; readonly problems: readonly FileProblem[] };

export function problemAt(path: string, keys: KeyPath, cause: Prose): FileProblem {
  return { at: { path, document: 0, keys }, cause };
}

/** Reads a settings or rule file. These are YAML 1.2, so a bare `off` is a word. */
export function readOwnFile<Value>(tree: Tree, path: string, schema: z.ZodType<Value>): OwnFile<Value> {
  const refused = (cause: Prose, line?: number): OwnFile<Value> => ({
    problems: [{ at: fileLine(path, line), cause }],
  });
  if ((tree.entries.get(path)?.size ?? 0) > LIMITS["file size"].most)
    return refused(pastLimit("file size", "It"));
  const text = readText(tree, path);
  if (text === undefined) return refused("it is a link, and must be a plain file");
  const { documents, problems } = parseYaml(text);
  if (problems[0]) return refused(problems[0].cause, problems[0].line);
  if (documents.slice(1).some(({ value }) => value !== null))
    return refused("it holds more than one YAML document");
  const repeated = documents[0]?.duplicateKeys[0];
  if (repeated)
    return { problems: [problemAt(path, repeated, `${code(formatKeys(repeated))} is written twice`)] };

  // A key with nothing under it, as when its entries are commented out, counts as absent.
  const reviver = (_key: unknown, value: unknown): unknown => value ?? undefined;
  const content: unknown = parseDocument(text, { merge: true }).toJS({ reviver, maxAliasCount: -1 }) ?? {};
  const [result, written] = [schema.safeParse(content), recordAt(content)];
  if (result.success) return { value: result.data, written };
  return { written, problems: result.error.issues.flatMap((issue) => explain(issue, path, schema)) };
}

function explain(issue: z.core.$ZodIssue, path: string, schema: z.ZodType): FileProblem[] {
  const keys = issue.path.filter((key) => typeof key !== "symbol");
  if (issue.code !== "unrecognized_keys") {
    const cause = (issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue).message
      .replace(/^Invalid \w+: /, "")
      .replace(/received undefined$/, "and it is missing");
    return [problemAt(path, keys, keys.length > 0 ? `${code(formatKeys(keys))}: ${cause}` : cause)];
  }
  const known = knownKeys(z.toJSONSchema(schema, { io: "input" }), keys);
  return issue.keys.map((key) => {
    const meant = nearest(key, known);
    const hint = meant ? `did you mean ${code(meant)}?` : `the keys here are ${codeList(known, 20)}`;
    return problemAt(path, [...keys, key], `${code(formatKeys([...keys, key]))} is not a known key; ${hint}`);
  });
}

function knownKeys(schema: z.core.JSONSchema._JSONSchema | undefined, [key, ...rest]: KeyPath): string[] {
  if (typeof schema !== "object") return [];
  if (key === undefined) return Object.keys(schema.properties ?? {});
  const item = Array.isArray(schema.items) ? undefined : schema.items;
  return knownKeys(
    typeof key === "number" ? item : (schema.properties?.[key] ?? schema.additionalProperties),
    rest,
  );
}
