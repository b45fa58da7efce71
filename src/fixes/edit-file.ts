import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { diffArrays } from "diff";
import { groupBy } from "../model/collections.js";
import type { Prose } from "../model/prose.js";
import { decode } from "../tree/tree.js";
import { applyEdit, documentsIn, plainSource } from "./documents.js";
import { compareEdits, type Edit } from "./edit.js";

export interface EditedFile {
  readonly bytes: Uint8Array;
  /** Why some edits were not made. */
  readonly refused: ReadonlyMap<Edit, Prose>;
}

/** The objects in these are filled in by the cluster, perhaps with inputs that no review sees. */
const TEMPLATE_KINDS: readonly unknown[] = ["ResourceSet", "Composition"];
const LINE_END = /\r\n|\r|\n/g;

/** Makes edits in one file. All else stays byte for byte. */
export function editFile(bytes: Uint8Array, edits: readonly Edit[]): EditedFile {
  const original = decode(bytes);
  if (!encodedLike(bytes, original).equals(bytes))
    return { bytes, refused: new Map(edits.map((edit) => [edit, "the file is not valid UTF-8 or UTF-16"])) };

  let text = original.replace(LINE_END, "\n");
  const documents = documentsIn(text);
  const refused = new Map<Edit, Prose>();
  // From the last, so that the offsets of the others hold.
  for (const [index, own] of [...groupBy(edits, ({ document }) => document)].sort(([a], [b]) => b - a)) {
    const document = documents[index];
    let source = document && plainSource(document.text);
    if (!document || !source) {
      for (const edit of own)
        refused.set(edit, "its document is JSON, or has aliases, repeated keys or Unicode line separators");
      continue;
    }
    if (TEMPLATE_KINDS.includes(source.document.get("kind"))) {
      for (const edit of own) refused.set(edit, "it is in a template");
      continue;
    }
    for (const edit of own.toSorted(compareEdits)) {
      const after = applyEdit(source, edit);
      if (after) source = after;
      else refused.set(edit, "it cannot be written there without another edit");
    }
    text = text.slice(0, document.offset) + source.text + text.slice(document.offset + document.text.length);
  }
  return { bytes: encodedLike(bytes, withLineEnds(original, text)), refused };
}

function encodedLike(original: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Each line keeps its own end, and a new one takes that of the line which it replaces or follows. */
function withLineEnds(original: string, edited: string): string {
  const ends = original.match(LINE_END) ?? [];
  if (new Set(ends).size <= 1) return edited.replaceAll("\n", ends[0] ?? "\n");
  let passed = 0;
  const lines = diffArrays(original.split(LINE_END), edited.split("\n")).flatMap(
    ({ added, removed, value }) =>
      value.flatMap((line) => {
        if (!added) passed++;
        return removed ? [] : [line, ends[passed - 1] ?? ends.at(-1)];
      }),
  );
  return lines.slice(0, -1).join("");
}
