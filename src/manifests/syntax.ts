import { isScalar, parseAllDocuments, type Document, type Scalar } from "yaml";
import { lineCounter } from "./lines.js";
import { plainScalar } from "./scalars.js";

export interface Syntax {
  readonly documents: readonly Document.Parsed[];
  lineAt(offset: number): number;
}

// Go's parser also ends a line, and so a comment, at these. Reading on would hide what follows them.
const OTHER_BREAKS = /\r(?!\n)|[\u0085\u2028\u2029]/g;
const OPTIONS = {
  schema: "failsafe",
  resolveKnownTags: false,
  merge: false,
  uniqueKeys: false,
  prettyErrors: false,
};

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** Scalars, merge keys and duplicates stay as written, for us to read in kubectl's way. */
export function parseSyntax(text: string): Syntax {
  const broken = text.replace(OTHER_BREAKS, "\n");
  const documents = parseAllDocuments(broken !== text && isJson(text) ? text : broken, OPTIONS);
  return { documents, lineAt: lineCounter(text) };
}

export function scalarValue({ value, type, tag }: Scalar): unknown {
  const text = typeof value === "string" ? value : "";
  if (tag === "tag:yaml.org,2002:binary") return Buffer.from(text, "base64").toString();
  const typed = tag === undefined ? type === "PLAIN" : /:(int|float|bool|null)$/.test(tag);
  return typed ? plainScalar(text) : text;
}

export function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.value === "<<" && (key.tag ? key.tag.endsWith(":merge") : key.type === "PLAIN");
}
