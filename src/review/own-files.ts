import { notAnalysed, type Difference } from "../capabilities/changes/difference.js";
import { textDiff } from "../model/text-diff.js";
import { unique } from "../model/collections.js";
import { LIMITS } from "../model/limits.js";
import { fileLine, type Problem } from "../model/problem.js";
import { code } from "../model/prose.js";
import type { Policy } from "../policy/policy.js";
import { isOwnFile } from "../settings/load.js";
import { SNAPSHOT_FOLDER } from "../settings/settings.js";
import { readText, type Tree } from "../tree/tree.js";

function ended(cause: string): string {
  return /[.?]$/.test(cause) ? cause : `${cause}.`;
}

export function settingsProblems({ problems }: Policy): Problem[] {
  return problems.map(({ at, cause }) => ({
    rule: "settings-invalid",
    subject: null,
    key: cause,
    message: `${code(at.path)} cannot be used: ${ended(cause)}`,
    fix: "Mend it. While it is broken on the base, it is not applied, and every pull request needs approval.",
    at,
  }));
}

function edit(base: Tree, head: Tree, path: string): Difference {
  const [before, after] = [base.entries.get(path), head.entries.get(path)];
  const event = !before ? "added" : after ? "edited" : "removed";
  // Saved cluster state may hold Secrets.
  const showable =
    !path.startsWith(SNAPSHOT_FOLDER) &&
    Math.max(before?.size ?? 0, after?.size ?? 0) <= LIMITS["file size"].most;
  return {
    kind: "settings-changed",
    subject: null,
    item: path,
    direction: "neutral",
    summary: `${code(path)} is ${event}. It decides how later pull requests are reviewed; this one is held to the base's.`,
    what: "the review's own settings",
    before: "",
    after: event,
    diff: showable ? textDiff(readText(base, path) ?? "", readText(head, path) ?? "") : undefined,
    at: fileLine(path),
    side: after ? "head" : "base",
    content: after?.id,
  };
}

/** Edits of the review's own files. With those broken on the base, no pull request is safe to pass unasked. */
export function ownFileChanges(base: Tree, head: Tree, { problems: [fault] }: Policy): Difference[] {
  const paths = unique([...base.entries.keys(), ...head.entries.keys()].filter(isOwnFile));
  const edits = paths
    .filter((path) => base.entries.get(path)?.id !== head.entries.get(path)?.id)
    .map((path) => edit(base, head, path));
  if (!fault) return edits;
  const why = `${code(fault.at.path)} is broken on the base, so this review ran without it: ${ended(fault.cause)}`;
  return [...edits, notAnalysed(null, fault.at.path, why, fault.at, null, "base")];
}
