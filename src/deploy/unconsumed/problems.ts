import { basename } from "node:path/posix";
import { gunzipSync } from "node:zlib";
import { hasManifestExtension } from "../../manifests/files.js";
import { groupBy, unique } from "../../model/collections.js";
import { LIMITS } from "../../model/limits.js";
import { fileLine, type Problem } from "../../model/problem.js";
import { isOwnFile } from "../../settings/load.js";
import { pathMatcher } from "../../settings/patterns.js";
import { rootOf } from "../../tree/mounts.js";
import { notAnalysed } from "../built.js";
import { embeddedIn } from "../embedded/find.js";
import { folderOf, foldersAbove } from "../paths.js";
import type { Scan } from "../scan.js";
import type { Workspace } from "../workspace.js";
import { helmfileInputs } from "./helmfile.js";
import { LANGUAGES, languageInputs, TEMPLATES } from "./languages.js";
import { searchOf, type Input, type Search } from "./search.js";
import { terraformInputs } from "./terraform.js";

const NOT_DEPLOYED =
  /(^|\/)(docs?|examples?|samples?|demos?|(?<!(clusters|envs|environments|overlays)\/)tests?|testdata|fixtures|e2e|node_modules|\.github|\.circleci|\.terraform)\//;
const ARCHIVE = /\.(tgz|tar|tar\.gz|zip)$/;

type ProgramInput = Input & { readonly program?: string };

function archiveHoldsOurs({ layout, kinds }: Workspace, path: string, isRead: boolean): boolean {
  if (new RegExp(`^${kinds.chartName}(-enterprise)?(-v?\\d.*)?\\.\\w`).test(basename(path))) return true;
  const entry = layout.tree.entries.get(path);
  if (isRead || !entry || entry.size > LIMITS["file size"].most) return false;
  const [bytes = new Uint8Array()] = layout.tree.read([entry]);
  try {
    const content = path.endsWith("gz")
      ? gunzipSync(bytes, { maxOutputLength: LIMITS["template output"].most })
      : bytes;
    return kinds.mayHoldOurs(Buffer.from(content).toString("latin1"));
  } catch (error) {
    // One that is too large may hold anything. One that is broken installs nothing.
    return error instanceof RangeError;
  }
}

/** Data that is no manifest itself and has objects of ours in it, such as a playbook or a chart's values. */
function dataHoldsOurs({ layout, kinds }: Workspace, search: Search, path: string): boolean {
  if (!hasManifestExtension(path) || layout.manifests(path).length > 0) return false;
  const documents = layout.parsed.get(path)?.documents ?? [];
  const text = documents.length > 0 ? search.text(path) : "";
  if (!search.holds(text)) return false;
  return (
    /\bchart_ref:/.test(text) ||
    documents.some(({ value }) =>
      embeddedIn(value).some(
        (each) =>
          (typeof each.value !== "string" || path.includes("values")) &&
          kinds.mayHoldOurs(JSON.stringify(each.value)),
      ),
    )
  );
}

/** Whether a template's output is among `outputs`, at the same path or at the end of it, less the last extension. */
function isRenderedTo(outputs: ReadonlySet<string>, template: string): boolean {
  const parts = template.replace(/\.\w+$/, "").split("/");
  // A bare file name may be any other file's.
  const tails = parts
    .slice(0, Math.max(parts.length - 1, 1))
    .map((_part, index) => parts.slice(index).join("/"));
  return tails.some((path) => outputs.has(path));
}

/** The changed files of one side that go into objects of ours, and that we did not read. */
function inputsOf({ workspace, units }: Scan, changed: ReadonlySet<string>): ProgramInput[] {
  const { layout, settings } = workspace;
  const ignored = pathMatcher(settings.ignore);
  const read = new Set<string>();
  // Flux and Argo CD apply these as they are committed, whatever they were made from.
  const synced = new Set<string>();
  for (const { files, deployer } of units)
    for (const path of files.filter((file) => changed.has(file))) {
      read.add(path);
      if (deployer) synced.add(path);
    }
  const present = [...changed].filter((path) => layout.isFile(path) && !isOwnFile(path) && !ignored(path));
  const unread = new Set(present.filter((path) => !read.has(path) || !hasManifestExtension(path)));
  if (unread.size === 0) return [];
  const charts = new Set(layout.charts);
  const isTemplate = (path: string): boolean =>
    path.includes("templates/") &&
    foldersAbove(path).some((folder) => basename(folder) === "templates" && charts.has(folderOf(folder)));
  const isWanted = (path: string): boolean =>
    !rootOf(path) && !NOT_DEPLOYED.test(path) && !ignored(path) && !isTemplate(path);
  const search = searchOf(workspace, isWanted);
  const by = (program: string, inputs: readonly Input[]): ProgramInput[] =>
    inputs.map((input) => ({ ...input, program }));
  return [
    ...by("Terraform", terraformInputs(search)),
    ...by("Helmfile", helmfileInputs(search)),
    ...LANGUAGES.flatMap((language) => by(language.name, languageInputs(search, language))).filter(
      ({ path }) => !read.has(path) && !(TEMPLATES.test(path) && isRenderedTo(synced, path)),
    ),
    ...[...unread]
      .filter(isWanted)
      .filter((path) =>
        ARCHIVE.test(path)
          ? archiveHoldsOurs(workspace, path, read.has(path))
          : dataHoldsOurs(workspace, search, path),
      )
      .map((path) => search.whole(path, path)),
  ].filter(({ path }) => unread.has(path));
}

/** A changed file that nothing consumed is not analysed when it holds or feeds objects of ours. */
export function unconsumedProblems(base: Scan, head: Scan): Problem[] {
  const [old, now] = [base.workspace.layout.tree.entries, head.workspace.layout.tree.entries];
  const changed = new Set<string>();
  old.forEach(({ id }, path) => id !== now.get(path)?.id && changed.add(path));
  now.forEach((_entry, path) => old.has(path) || changed.add(path));
  const byPath = (scan: Scan): ReadonlyMap<string, readonly ProgramInput[]> =>
    groupBy(inputsOf(scan, changed), ({ path }) => path);
  const [before, after] = [byPath(base), byPath(head)];
  const contentOf = (inputs: readonly Input[] = []): string =>
    JSON.stringify(unique(inputs.map(({ content }) => content)).sort());
  return [...changed].sort().flatMap((path) => {
    const [input] = after.get(path) ?? before.get(path) ?? [];
    const revision = [contentOf(before.get(path)), contentOf(after.get(path))];
    if (!input || revision[0] === revision[1]) return [];
    const { program, holder } = input;
    const at = now.has(path) ? fileLine(path) : { ...fileLine(path), side: "base" as const };
    const cause = {
      type: "file-not-consumed",
      program,
      holder,
      isArchive: ARCHIVE.test(path),
      isDeleted: !now.has(path),
    } as const;
    return [notAnalysed(`${path} unconsumed`, at, cause, revision)];
  });
}
