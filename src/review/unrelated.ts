import { directsDeployment } from "../deploy/deployers.js";
import { resolveLinks } from "../deploy/links.js";
import { isKagent } from "../kagent/kinds.js";
import { hasManifestExtension, parseFiles, type ParseCache } from "../manifests/files.js";
import { manifestsOf } from "../manifests/manifest.js";
import { isOwnFile, loadSettings } from "../settings/load.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Entry, Tree } from "../tree/tree.js";

function differing(tree: Tree, other: Tree): Entry[] {
  return [...tree.entries.values()].filter(({ path, id, type }) => {
    const twin = other.entries.get(path);
    return twin?.id !== id || twin.type !== type;
  });
}

/** Whether some files hold only objects that are not kagent's, Flux's or Argo CD's. */
function holdOnlyOthers(
  tree: Tree,
  entries: readonly Entry[],
  ignored: (path: string) => boolean,
  cache: ParseCache,
): boolean {
  if (entries.some(({ type, path }) => type !== "file" || isOwnFile(path))) return false;
  const files = [
    ...parseFiles(
      tree,
      entries.filter(({ path }) => hasManifestExtension(path) && !ignored(path)),
      cache,
    ),
  ];
  return files.every(
    ([path, file]) =>
      file.problems.length === 0 &&
      file.documents.every(({ value }) => typeof value === "object") &&
      !manifestsOf(file, path).some((object) => isKagent(object) || directsDeployment(object)),
  );
}

/** Whether a change is worth a dry run, which has the last word: the files that differ show nothing that acts on agents. */
export function looksUnrelated(base: Tree, head: Tree, cache: ParseCache): boolean {
  const [before, after] = [resolveLinks(base).tree, resolveLinks(head).tree];
  const ignored = pathMatcher(loadSettings(base).settings.ignore);
  // The head first: if it says no, the base's files are read in one go with the rest.
  return (
    holdOnlyOthers(after, differing(after, before), ignored, cache) &&
    holdOnlyOthers(before, differing(before, after), ignored, cache)
  );
}
