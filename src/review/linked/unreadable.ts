import { notAnalysed } from "../../deploy/built.js";
import type { Deployed } from "../../deploy/deploy.js";
import { knownFrom, reachOf } from "../../deploy/reach.js";
import { fingerprint } from "../../model/hash.js";
import { NO_FILE, PRIVATE } from "../../model/location.js";
import { fileLine, type Problem } from "../../model/problem.js";
import { mountedPath } from "../../tree/mounts.js";
import type { Tree } from "../../tree/tree.js";
import type { Linking } from "./linking.js";

/** The paths that differ, but for prose. */
function editedPaths(base: Tree, head: Tree): string[] {
  return [...new Set([...base.entries.keys(), ...head.entries.keys()])]
    .filter((path) => base.entries.get(path)?.id !== head.entries.get(path)?.id && !path.endsWith(".md"))
    .sort();
}

/** Whether an edited file makes something that a kagent object may depend on. An agent that we cannot see may use that. */
export function editsDependency(base: Tree, head: Tree, sides: readonly Deployed[]): boolean {
  const edited = new Set(editedPaths(base, head));
  return sides.some(({ scan: { workspace, units, reached } }) => {
    const reach = reachOf(workspace, knownFrom(units));
    return reached.some(
      ({ object }) =>
        [object.origin.path, ...(object.origin.inputs ?? [])].some((path) => edited.has(path)) &&
        reach.has(object),
    );
  });
}

/** Nobody can tell what an edit does there, so an approval holds for that edit alone. */
export function unreadableLinks({ links, privateNames }: Linking, base: Tree, head: Tree): Problem[] {
  const edits = editedPaths(base, head).map((path) => [path, head.entries.get(path)?.id]);
  return [...links.errors].map(([name, error]) => {
    const isPrivate = privateNames.has(name.toLowerCase());
    return notAnalysed(
      `${fingerprint(name.toLowerCase())} linked`,
      fileLine(mountedPath(isPrivate ? PRIVATE : name, NO_FILE)),
      { type: "linked-unreadable", ...(!isPrivate && { repository: name, error }) },
      edits,
    );
  });
}
