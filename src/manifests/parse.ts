import type { Document, ErrorCode } from "yaml";
import { fingerprint } from "../model/hash.js";
import { pastLimit } from "../model/limits.js";
import type { KeyPath } from "../model/location.js";
import { documentValue, Unreadable } from "./document-value.js";
import { readPlainYaml } from "./plain-yaml.js";
import { parseSyntax } from "./syntax.js";

export interface ParsedDocument {
  readonly index: number;
  readonly value: unknown;
  readonly duplicateKeys: readonly KeyPath[];
}

export interface SyntaxProblem {
  readonly line: number;
  /** Never quotes the file, which may hold a secret there. */
  readonly cause: string;
  /** Stays the same when the faulty line moves. */
  readonly key: string;
  readonly pastLimit: boolean;
}

/** The documents that can be read, and a fault for each that cannot. */
export interface ParsedFile {
  readonly documents: readonly ParsedDocument[];
  readonly problems: readonly SyntaxProblem[];
}

const COLON_OR_INDENT = "a line is indented wrongly, or text that holds a colon and a space is not quoted";
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "a backslash in double quotes starts no known escape",
  BAD_INDENT: "a line is indented wrongly, or a bracket is not closed",
  BAD_SCALAR_START: "text that starts with a special character is not quoted",
  BLOCK_AS_IMPLICIT_KEY: COLON_OR_INDENT,
  BLOCK_IN_FLOW: "a bracket is not closed",
  MISSING_CHAR: "a quote, bracket, colon, comma or dash is missing",
  MULTILINE_IMPLICIT_KEY: COLON_OR_INDENT,
  TAB_AS_INDENT: "a line is indented with a tab",
};

export function parseYaml(text: string): ParsedFile {
  const documents = readPlainYaml(text)?.map((value, index) => ({ index, value, duplicateKeys: [] }));
  return documents ? { documents, problems: [] } : parseAnyYaml(text);
}

export function parseAnyYaml(text: string): ParsedFile {
  const syntax = parseSyntax(text);
  const documents: ParsedDocument[] = [];
  const problems: SyntaxProblem[] = [];
  syntax.documents.forEach((document, index) => {
    try {
      refuseBadSyntax(document);
      documents.push({ index, ...documentValue(document) });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const key = fingerprint([error.message, lineText(text, error.offset)]);
      problems.push({
        line: syntax.lineAt(error.offset),
        cause: pastedFrom(text, error) ?? error.message,
        key,
        pastLimit: error.pastLimit,
      });
    }
  });
  return { documents, problems };
}

function refuseBadSyntax({ errors: [error] }: Document.Parsed): void {
  if (!error) return;
  if (error.code === "RESOURCE_EXHAUSTION")
    throw new Unreadable(pastLimit("nesting", "It"), error.pos[0], true);
  throw new Unreadable(CAUSES[error.code] ?? "something stands where YAML does not allow it", error.pos[0]);
}

/** What text pasted from a chat or a web page brings along, and the parser's own message does not name. */
function pastedFrom(text: string, { offset, pastLimit }: Unreadable): string | undefined {
  if (pastLimit) return undefined;
  if (/^```/m.test(text)) return "it has the fence lines of a Markdown code block";
  const near = text.slice(Math.max(offset - 200, 0), offset + 200);
  return /[:\n-] *\u00a0/.test(near) ? "a no-break space stands where YAML needs a plain one" : undefined;
}

function lineText(text: string, offset: number): string {
  const end = text.indexOf("\n", offset);
  return text.slice(text.lastIndexOf("\n", offset - 1) + 1, end < 0 ? undefined : end).trim();
}
