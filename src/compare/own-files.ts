import { unique } from "../model/collections.js";
import { NOT_ANALYSED, type Difference } from "../model/difference.js";
import { LIMITS } from "../model/limits.js";
import { fileLine } from "../model/problem.js";
import { isOwnFile } from "../settings/load.js";
import type { FileProblem } from "../settings/own-file.js";
import { SNAPSHOT_FOLDER } from "../settings/settings.js";
import { readText, type Tree } from "../tree/tree.js";

function edit(base: Tree, head: Tree, path: string): Difference {
  const [before, after] = [base.entries.get(path), head.entries.get(path)];
  // Saved cluster state may hold Secrets.
  const showable =
    !path.startsWith(SNAPSHOT_FOLDER) &&
    Math.max(before?.size ?? 0, after?.size ?? 0) <= LIMITS["file size"].most;
  return {
    type: "own-file",
    kind: "settings-changed",
    subject: null,
    item: path,
    direction: "neutral",
    event: !before ? "added" : after ? "edited" : "removed",
    texts: showable ? [readText(base, path) ?? "", readText(head, path) ?? ""] : undefined,
    at: fileLine(path),
    side: after ? "head" : "base",
    content: after?.id,
  };
}

/** Edits of the review's own files. With those `broken` on the base, no pull request is safe to pass unasked. */
export function ownFileChanges(base: Tree, head: Tree, [broken]: readonly FileProblem[]): Difference[] {
  const paths = unique([base, head].flatMap((tree) => [...tree.entries.keys()].filter(isOwnFile)));
  const edits = paths
    .filter((path) => base.entries.get(path)?.id !== head.entries.get(path)?.id)
    .map((path) => edit(base, head, path));
  if (!broken) return edits;
  const { at, cause: error } = broken;
  return [
    ...edits,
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
