import { unique } from "../model/collections.js";
import { NOT_ANALYSED, type Difference } from "../model/difference.js";
import { LIMITS } from "../model/limits.js";
import { fileLine } from "../model/problem.js";
import type { FileProblem } from "../settings/own-file.js";
import { SNAPSHOT_FOLDER } from "../settings/settings.js";
import { readText, type Tree } from "../tree/tree.js";

/** The paths among some that differ between two trees. */
export function editedPaths(base: Tree, head: Tree, isWanted: (path: string) => boolean): string[] {
  return unique([base, head].flatMap((tree) => [...tree.entries.keys()].filter(isWanted))).filter((path) => {
    const [before, after] = [base.entries.get(path), head.entries.get(path)];
    return before?.id !== after?.id || before?.type !== after?.type;
  });
}

/** An edit of one of the review's own files: its `keys`, where it has some that differ, or else the whole file. */
export function ownFileChanges(
  base: Tree,
  head: Tree,
  path: string,
  keys: readonly Difference[],
): Difference[] {
  const [before, after] = [base.entries.get(path), head.entries.get(path)];
  if (keys.length > 0) return keys.map((change) => ({ ...change, wholeFile: { content: after?.id } }));
  // Saved cluster state may hold Secrets.
  const showable =
    !path.startsWith(SNAPSHOT_FOLDER) &&
    Math.max(before?.size ?? 0, after?.size ?? 0) <= LIMITS["file size"].most;
  return [
    {
      type: "own-file",
      kind: "settings-changed",
      subject: null,
      item: path,
      direction: !after && /(^|\/)rules\//.test(path) ? "wider" : "neutral",
      event: !before ? "added" : after ? "edited" : "removed",
      texts: showable ? [readText(base, path) ?? "", readText(head, path) ?? ""] : undefined,
      at: fileLine(path),
      side: after ? "head" : "base",
      content: after?.id,
    },
  ];
}

/** With one of those files broken on the base, no pull request is safe to pass unasked. */
export function brokenOnBase([broken]: readonly FileProblem[]): Difference[] {
  if (!broken) return [];
  const { at, cause: error } = broken;
  return [
    {
      ...NOT_ANALYSED,
      type: "broken-settings",
      subject: null,
      item: at.path,
      error,
      at,
      side: "base",
      content: null,
    },
  ];
}
