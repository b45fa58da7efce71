import { directsDeployment } from "../deploy/deployers.js";
import { isKustomizationFile } from "../deploy/layout.js";
import { resolveLinks } from "../deploy/links.js";
import { matters } from "../kagent/kinds.js";
import { hasManifestExtension, parseFiles, type ParseCache } from "../manifests/files.js";
import { manifestsOf } from "../manifests/manifest.js";
import type { Manifest } from "../model/manifest.js";
import { isOwnFile, loadSettings } from "../settings/load.js";
import { pathMatcher } from "../settings/patterns.js";
import type { Entry, Tree } from "../tree/tree.js";

function differing(tree: Tree, other: Tree): Entry[] {
  return [...tree.entries.values()].filter(({ path, id, type }) => {
    const twin = other.entries.get(path);
    return twin?.id !== id || twin.type !== type;
  });
}

function mayAlterAgents(object: Manifest): boolean {
  return matters(object) || directsDeployment(object);
}

/** All that we read of the workloads in some files. Undefined when the files may hold more than that. */
function workloadsIn(
  tree: Tree,
  entries: readonly Entry[],
  ignored: (path: string) => boolean,
  cache: ParseCache,
): string | undefined {
  if (entries.some(({ type, path }) => type !== "file" || isOwnFile(path) || isKustomizationFile(path)))
    return undefined;
  const files = [
    ...parseFiles(
      tree,
      entries.filter(({ path }) => hasManifestExtension(path) && !ignored(path)),
      cache,
    ),
  ];
  const isReadable = files.every(
    ([, { problems, documents }]) =>
      problems.length === 0 && documents.every(({ value }) => typeof value === "object"),
  );
  const objects = files.flatMap(([path, file]) => manifestsOf(file, path));
  if (!isReadable || objects.some(mayAlterAgents)) return undefined;
  return "";
}

/** Whether a change is worth a dry run, which has the last word: the files that differ show nothing that acts on agents. */
export function looksUnrelated(base: Tree, head: Tree, cache: ParseCache): boolean {
  const [before, after] = [resolveLinks(base).tree, resolveLinks(head).tree];
  const ignored = pathMatcher(loadSettings(base).settings.ignore);
  const workloads = workloadsIn(before, differing(before, after), ignored, cache);
  return (
    workloads !== undefined && workloads === workloadsIn(after, differing(after, before), ignored, cache)
  );
}
