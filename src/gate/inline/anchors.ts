import type { Hunk, LineRange } from "../../github/inline.js";
import type { Places } from "../places.js";
import { canShow, type Remark } from "./remarks.js";

// One line outside GitHub's own hunks, and it refuses the whole review.

/** Where the suggestion goes, if one hunk has the very lines that it replaces. */
export function suggestionRange(
  { location: { path }, suggestion }: Remark,
  hunks: readonly Hunk[],
  places: Places,
): LineRange | undefined {
  if (!suggestion || !canShow(suggestion)) return undefined;
  const [startLine, endLine] = [suggestion.startLine, suggestion.endLine].map((line) =>
    places.headLine({ path, line, side: "head" }),
  );
  const lines = suggestion.replaces.split("\n");
  if (startLine === undefined || endLine !== startLine + lines.length - 1) return undefined;
  const fits = hunks.some((hunk) => lines.every((line, index) => hunk.get(startLine + index) === line));
  return fits ? { path, startLine, endLine } : undefined;
}

/** The remark's own line. For one that was removed, the line that now stands there. */
export function ownRange(
  { location }: Remark,
  hunks: readonly Hunk[],
  places: Places,
): LineRange | undefined {
  const line = places.headLine(location);
  return line !== undefined && hunks.some((hunk) => hunk.has(line))
    ? { path: location.path, startLine: line, endLine: line }
    : undefined;
}
