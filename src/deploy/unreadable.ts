import { hasManifestExtension } from "../manifests/files.js";
import type { SyntaxProblem } from "../manifests/parse.js";
import { LIMITS } from "../model/limits.js";
import { fileLine, type Problem } from "../model/problem.js";
import { pathMatcher } from "../settings/patterns.js";
import { rootOf } from "../tree/mounts.js";
import { decode } from "../tree/tree.js";
import { notAnalysed } from "./built.js";
import { isKustomizationFile } from "./layout.js";
import { childPath, folderOf, foldersAbove } from "./paths.js";
import { isSample, isSamplePath, looksLikeForm } from "./samples.js";
import type { Scan } from "./scan.js";

const LFS_POINTER = /^version https:\/\/git-lfs/;

/** It copies only what it keeps, since few of a tree's files are wanted. */
function entriesWhere<Value>(
  files: ReadonlyMap<string, Value>,
  isWanted: (value: Value) => boolean,
): [string, Value][] {
  const found: [string, Value][] = [];
  files.forEach((value, path) => isWanted(value) && found.push([path, value]));
  return found;
}

function syntaxProblem(path: string, { line, cause, key, pastLimit }: SyntaxProblem): Problem {
  return {
    rule: "yaml",
    subject: null,
    key,
    cause: { type: "yaml-unreadable", error: cause, pastLimit },
    at: fileLine(path, line),
  };
}

/** The files that went into objects of ours, or into their deployers: on this side or the other. */
function feedingFiles(scans: readonly Scan[]): Set<string> {
  const units = scans.flatMap(({ workspace, units: all }) =>
    all.filter(
      ({ objects, releases, templates }) =>
        releases.length + templates.length > 0 || objects.some(workspace.kinds.isOurs),
    ),
  );
  const ours = scans.flatMap(({ workspace, reached }) =>
    reached.filter(({ object }) => workspace.kinds.isOurs(object)).map(({ object }) => object.origin),
  );
  const above = new Set(ours.flatMap(({ path }) => foldersAbove(path)));
  return new Set([
    ...ours.map(({ path }) => path),
    ...units.flatMap(({ deployer, files, releases }) => [
      deployer?.origin.path ?? "",
      ...releases.flatMap(({ values }) => values.map(({ at }) => at.path)),
      ...files.filter(
        (path) =>
          (isKustomizationFile(path) && (above.has(folderOf(path)) || path === files[0])) ||
          /(^|\/)(Chart|values)\.yaml$/.test(path),
      ),
    ]),
  ]);
}

/** What is wrong with a linked repository's files is for its own reviews. */
function isAskedAbout({ workspace }: Scan, path: string): boolean {
  return !rootOf(path) || workspace.repositories?.isWhole === true;
}

/** Files that may hold or shape objects of ours and that we cannot read. Other YAML is none of our business. */
export function unreadableProblems(
  scan: Scan,
  others: readonly Scan[],
  managed: ReadonlySet<string>,
): Problem[] {
  const { layout, kinds } = scan.workspace;
  // A chart's template is no YAML until it is rendered.
  const templates = new Set(layout.charts.map((chart) => childPath(chart, "templates")));
  const broken = entriesWhere(layout.parsed, ({ problems }) => problems.length > 0).filter(
    ([path]) => isAskedAbout(scan, path) && !foldersAbove(path).some((folder) => templates.has(folder)),
  );
  if (broken.length === 0) return [];
  const feeding = feedingFiles([scan, ...others]);
  const deployed = new Set(scan.units.filter(({ deployer }) => deployer).flatMap(({ files }) => files));
  const listed = new Set(
    [scan, ...others]
      .flatMap(({ units }) => units.filter((unit) => !isSample(unit)))
      .flatMap(({ id, files, followed, deployer }) => [
        ...files.filter((path) => followed !== undefined || path !== id),
        deployer?.origin.path,
      ]),
  );
  const texts = layout.texts(broken.map(([path]) => path));
  return broken.flatMap(([path, { problems }], index) => {
    const entry = layout.tree.entries.get(path);
    const searchable =
      entry && entry.size > LIMITS["file size"].most && entry.size <= LIMITS["manifest total"].most;
    const text = searchable ? layout.tree.read([entry]).map(decode).join("") : (texts[index] ?? "");
    if (!feeding.has(path) && text !== "" && !kinds.mayHoldOurs(text)) return [];
    const sample = isSamplePath(path) && !listed.has(path);
    const form = !listed.has(path) && looksLikeForm(text);
    const unreached =
      sample || form || (managed.has(rootOf(path)) && !deployed.has(path) && !feeding.has(path));
    const hides = { hidesCapabilities: !sample, revision: entry?.id };
    return problems.map((problem) => ({
      ...syntaxProblem(path, problem),
      ...hides,
      atMost: unreached && !problem.pastLimit ? ("warning" as const) : undefined,
    }));
  });
}

/** Links, submodules and LFS pointers that stand where manifests of ours are. */
export function externalContentProblems(scan: Scan, others: readonly Scan[]): Problem[] {
  const { layout, settings } = scan.workspace;
  const empty = entriesWhere(
    layout.parsed,
    ({ documents }) => typeof documents[0]?.value === "string" && LFS_POINTER.test(documents[0].value),
  ).map(([path]) => path);
  const foreign = entriesWhere(
    layout.tree.entries,
    ({ type, path }) =>
      type === "submodule" ||
      (type === "symlink" && !layout.links.has(path) && (hasManifestExtension(path) || !/\.\w+$/.test(path))),
  );
  if (empty.length + foreign.length === 0) return [];
  const ours = [scan, ...others].flatMap(({ workspace, reached }) =>
    reached.filter(({ object }) => workspace.kinds.isOurs(object) && isAskedAbout(scan, object.origin.path)),
  );
  const folders = new Set(ours.map(({ object }) => folderOf(object.origin.path)));
  const sources = new Set(ours.flatMap(({ unit }) => unit.path ?? []));
  const ignored = pathMatcher(settings.ignore);
  const standsForOurs = (path: string): boolean =>
    [path, ...foldersAbove(path)].some((folder) => sources.has(folder)) ||
    (!ignored(path) &&
      (folders.has(folderOf(path)) ||
        folders.has(path) ||
        (ours.length > 0 && hasManifestExtension(path) && sources.size === 0)));
  return [...empty, ...foreign.map(([path]) => path)]
    .filter((path) => isAskedAbout(scan, path) && standsForOurs(path))
    .map((path) => {
      const { type, id } = layout.tree.entries.get(path) ?? {};
      const entry = type === "file" ? "lfs-pointer" : type === "symlink" ? "symlink" : "submodule";
      return notAnalysed(path, fileLine(path), { type: "content-elsewhere", entry }, id);
    });
}
