import { structuredPatch } from "diff";
import { redact } from "./secrets.js";

const MOST_EDITS = 2000;

function linesOf(text: string): string {
  return text === "" ? "" : `${redact(text).replace(/\n$/, "")}\n`;
}

/** The hunks of a unified diff, with credentials hidden. */
export function textDiff(before: string, after: string, context = 2): string {
  const patch = structuredPatch("", "", linesOf(before), linesOf(after), "", "", {
    context,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return `@@ more than ${MOST_EDITS} lines differ @@`;
  return patch.hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join("\n");
}
