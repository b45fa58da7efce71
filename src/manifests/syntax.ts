import { LineCounter, isScalar, parseAllDocuments, type Document, type Scalar } from "yaml";
import { plainScalar } from "./scalars.js";

export interface Syntax {
  readonly documents: readonly Document.Parsed[];
  lineAt(offset: number): number;
}

/** Scalars, merge keys and duplicates stay as written, for us to read in kubectl's way. */
export function parseSyntax(text: string): Syntax {
  const lineCounter = new LineCounter();
  const options = { schema: "failsafe", merge: false, uniqueKeys: false, prettyErrors: false, lineCounter };
  return {
    documents: parseAllDocuments(text, options),
    lineAt: (offset) => lineCounter.linePos(offset).line,
  };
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
