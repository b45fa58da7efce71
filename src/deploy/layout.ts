import { hasManifestExtension, parseFiles, sharedManifests, type ParseCache } from "../manifests/files.js";
import type { ParsedFile } from "../manifests/parse.js";
import { groupBy, lazy, memoize } from "../model/collections.js";
import { enforceLimit, LIMITS } from "../model/limits.js";
import type { Manifest } from "../model/manifest.js";
import { isRecord, type Fields } from "../model/values.js";
import { isOwnFile } from "../settings/load.js";
import { rootOf } from "../tree/mounts.js";
import { decode, type Entry, type Tree } from "../tree/tree.js";
import { resolveLinks } from "./links.js";
import { childPath, folderOf, foldersAbove, pathInside } from "./paths.js";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const KUSTOMIZATION_FILE = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;
const NOTHING: ParsedFile = { documents: [], problems: [] };

/** One tree, indexed by folder, with its files parsed. */
export interface Layout {
  readonly tree: Tree;
  /** Where a symlink leads inside the tree. */
  readonly links: ReadonlyMap<string, string>;
  /** The files that could be applied as they are: YAML and JSON outside charts. */
  readonly manifestFiles: readonly string[];
  /** Folders with a Chart.yaml, but for those inside another chart. */
  readonly charts: readonly string[];
  readonly kustomizeFolders: readonly string[];
  /** All files that have been parsed. */
  readonly parsed: ReadonlyMap<string, ParsedFile>;
  /** Flux's `.sourceignore` files. */
  sourceIgnoreFiles(): readonly string[];
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  folders(): Iterable<string>;
  /** Everything under a folder, at any depth. */
  under(folder: string): readonly Entry[];
  kustomizationIn(folder: string): string | undefined;
  manifests(path: string): readonly Manifest[];
  /** The objects of all files that have been parsed so far. */
  allManifests(): Manifest[];
  /** The first document of a file, if that is a map. */
  fields(path: string): Fields | undefined;
  texts(paths: readonly string[]): string[];
}

const SMALL_FILE = 32 * 1024;
const MOST_READ_AHEAD = 2000;

export function isKustomizationFile(path: string): boolean {
  return KUSTOMIZATION_FILE.test(path);
}

function indexFolders(tree: Tree): Map<string, Entry[]> {
  const folders = new Map<string, Entry[]>([["", []]]);
  for (const entry of tree.entries.values()) {
    for (const folder of foldersAbove(entry.path)) {
      const inside = folders.get(folder);
      if (inside) inside.push(entry);
      else folders.set(folder, [entry]);
    }
  }
  return folders;
}

/** `extra` are read as manifests whatever their names. `ignored` ones are parsed only if something reaches them. */
export function layoutOf(
  written: Tree,
  cache: ParseCache,
  extra: readonly string[],
  ignored: (path: string) => boolean,
): Layout {
  // Limits apply to each repository.
  const isLarge = written.entries.size > LIMITS["file count"].most;
  for (const paths of isLarge ? groupBy(written.entries.keys(), rootOf).values() : [])
    enforceLimit("file count", paths.length, "The repository");
  const { tree, targets } = resolveLinks(written);
  const fileEntries = [...tree.entries.values()].filter(({ type }) => type === "file");
  const files = fileEntries.map(({ path }) => path);
  const isFile = (path: string): boolean => tree.entries.get(path)?.type === "file";
  const entriesOf = (paths: readonly string[]): Entry[] =>
    paths.map((path) => tree.entries.get(path)).filter((entry): entry is Entry => entry?.type === "file");
  const allCharts = new Set(
    files.filter((path) => path === "Chart.yaml" || path.endsWith("/Chart.yaml")).map(folderOf),
  );
  const inChart = (path: string): boolean =>
    allCharts.size > 0 &&
    foldersAbove(path).some(
      (folder) => /(^|\/)(templates|charts)$/.test(folder) && allCharts.has(folderOf(folder)),
    );
  const manifestEntries = fileEntries.filter(
    ({ path }) =>
      (hasManifestExtension(path) || extra.includes(path)) && !isOwnFile(pathInside(path)) && !inChart(path),
  );
  const wanted = manifestEntries.filter(({ path }) => !ignored(path));
  // Linked repositories come last.
  const [own = [], ...linked] = rootOf(wanted.at(-1)?.path ?? "")
    ? groupBy(wanted, ({ path }) => rootOf(path)).values()
    : [wanted];
  const parsed = parseFiles(tree, own, cache);
  for (const entries of linked)
    parseFiles(tree, entries, cache).forEach((file, path) => parsed.set(path, file));
  const parse = (path: string): ParsedFile => {
    const known = parsed.get(path);
    if (known || !isFile(path)) return known ?? NOTHING;
    const file = parseFiles(tree, entriesOf([path]), cache).get(path) ?? NOTHING;
    parsed.set(path, file);
    return file;
  };
  const manifests = memoize((path: string) => sharedManifests(parse(path), path));
  const folders = lazy(() => indexFolders(tree));
  const texts = new Map<string, string>();
  // Each read of a git tree starts a process, and every chart is looked through. So one read takes them all.
  const chartFiles = lazy(() => {
    const all = fileEntries.filter(
      ({ path, size }) =>
        size <= SMALL_FILE &&
        /\.(ya?ml|json|tpl|txt)$/.test(path) &&
        foldersAbove(path).some((folder) => allCharts.has(folder)) &&
        !ignored(path),
    );
    return all.slice(0, MOST_READ_AHEAD).map(({ path }) => path);
  });
  let hasReadAhead = false;
  return {
    tree,
    links: targets,
    manifestFiles: manifestEntries.map(({ path }) => path),
    charts: [...allCharts].filter((folder) => !inChart(folder)),
    kustomizeFolders: [
      ...new Set(
        files
          .filter((path) => isKustomizationFile(path) && !inChart(path) && !isOwnFile(pathInside(path)))
          .map(folderOf),
      ),
    ],
    parsed,
    sourceIgnoreFiles: lazy(() => [...tree.entries.keys()].filter((path) => path.endsWith(".sourceignore"))),
    isFile,
    isFolder: (path) => folders().has(path),
    folders: () => folders().keys(),
    under: (folder) => folders().get(folder) ?? [],
    kustomizationIn: (folder) => KUSTOMIZATION_NAMES.map((name) => childPath(folder, name)).find(isFile),
    manifests,
    allManifests: () => [...parsed.keys()].flatMap(manifests),
    fields: (path) =>
      parse(path)
        .documents.map(({ value }) => value)
        .find(isRecord),
    texts(paths) {
      const ahead = !hasReadAhead && paths.some(inChart) ? chartFiles() : [];
      hasReadAhead ||= ahead.length > 0;
      const unread = entriesOf([...new Set([...paths, ...ahead])]).filter(
        ({ path, size }) => !texts.has(path) && size <= LIMITS["file size"].most,
      );
      tree.read(unread).forEach((bytes, index) => texts.set(unread[index]?.path ?? "", decode(bytes)));
      return paths.map((path) => texts.get(path) ?? "");
    },
  };
}
