import { hasManifestExtension, parseFiles, type ParseCache } from "../manifests/files.js";
import { manifestsOf } from "../manifests/manifest.js";
import type { Manifest } from "../model/manifest.js";
import { fileLine } from "../model/problem.js";
import type { Tree } from "../tree/tree.js";
import type { FileProblem } from "./own-file.js";
import { SNAPSHOT_FOLDER } from "./settings.js";

/** Saved `kubectl get -o yaml` output: objects that count as existing. */
export function loadSnapshot(
  tree: Tree,
  cache: ParseCache,
): { objects: Manifest[]; problems: FileProblem[] } {
  const entries = [...tree.entries.values()].filter(
    ({ path, type }) => type === "file" && path.startsWith(SNAPSHOT_FOLDER) && hasManifestExtension(path),
  );
  const files = [...parseFiles(tree, entries, cache)];
  return {
    objects: files.flatMap(([path, file]) => manifestsOf(file, path)),
    problems: files.flatMap(([path, { problems }]) =>
      problems.map(({ line, cause }) => ({ at: fileLine(path, line), cause })),
    ),
  };
}
