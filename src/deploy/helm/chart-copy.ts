import valid from "semver/functions/valid.js";
import { LIMITS } from "../../model/limits.js";
import { listAt, textAt, type Fields } from "../../model/values.js";
import type { Entry } from "../../tree/tree.js";
import { childPath, resolvePath } from "../paths.js";
import type { Workspace } from "../workspace.js";

export interface Dependency {
  readonly chart: string;
  readonly index: number;
  readonly entry: unknown;
}

/** A chart as helm is given it. */
export interface ChartCopy {
  readonly copied: Map<string, Entry>;
  readonly written: Map<string, string>;
  /** From the path in Helm's `# Source:` line to the one in the tree. */
  readonly templates: Map<string, string>;
  /** Those that would have to be fetched. */
  readonly dropped: Dependency[];
  readonly files: string[];
}

export const CHART_FOLDER = "chart";
const MOST_CHARTS = 200;
// A schema can fetch URLs and read files. Locks would name the dependencies that we drop.
const LEFT_OUT = /^(values\.schema\.json|Chart\.(yaml|lock)|requirements\.(yaml|lock))$/;

/** Helm names an archive `CHART-VERSION.tgz`, so `kagent-crds-0.9.0.tgz` is not one of `kagent`. */
function isArchiveOf(name: string, relative: string): boolean {
  const prefix = `charts/${name}-`;
  return relative.startsWith(prefix) && /^v?\d/.test(relative.slice(prefix.length));
}

/** A chart may lie at the root of a repository, and `.Files` rarely wants anything large. */
function isWanted(relative: string, { type, size }: Entry): boolean {
  return (
    type === "file" &&
    !LEFT_OUT.test(relative) &&
    !relative.startsWith("charts/") &&
    size <= LIMITS["file size"].most
  );
}

function copyChart(
  workspace: Workspace,
  folder: string,
  target: string,
  names: readonly string[],
  copy: ChartCopy,
): void {
  const { layout, kinds } = workspace;
  const chartFile = childPath(folder, "Chart.yaml");
  const chart: Fields = layout.fields(chartFile) ?? {};
  const inside = layout
    .under(folder)
    .map((entry) => ({ entry, relative: entry.path.slice(folder ? folder.length + 1 : 0) }));
  copy.written.set(`${target}/Chart.yaml`, "");
  copy.files.push(chartFile);
  const add = (relative: string, entry: Entry): void => {
    copy.copied.set(`${target}/${relative}`, entry);
    copy.files.push(entry.path);
    if (relative.startsWith("templates/"))
      for (const name of names) copy.templates.set(`${name}/${relative}`, entry.path);
  };
  for (const { entry, relative } of inside) if (isWanted(relative, entry)) add(relative, entry);

  const listed = listAt(layout.fields(childPath(folder, "requirements.yaml")) ?? chart, "dependencies");
  const archives = inside.filter(
    ({ entry, relative }) =>
      entry.type === "file" &&
      /^charts\/[^/]+\.tgz$/.test(relative) &&
      !isArchiveOf(kinds.chartName, relative),
  );
  for (const { entry, relative } of archives) add(relative, entry);
  const local = listed.flatMap((entry) =>
    textAt(entry, "repository").startsWith("file://")
      ? (resolvePath(folder, textAt(entry, "repository").slice("file://".length)) ?? [])
      : [],
  );
  const vendored = inside
    .filter(({ relative }) => /^charts\/[^/]+\/Chart\.yaml$/.test(relative))
    .map(({ entry }) => entry.path.slice(0, -"/Chart.yaml".length));
  const subcharts = new Map(
    [...local, ...vendored].map((path) => [
      textAt(layout.fields(childPath(path, "Chart.yaml")), "name"),
      path,
    ]),
  );
  subcharts.delete("");
  for (const [index, [name, path]] of [...subcharts].entries()) {
    const aliases = [
      name,
      ...listed.filter((entry) => textAt(entry, "name") === name).map((entry) => textAt(entry, "alias")),
    ].filter(Boolean);
    const below = names
      .flatMap((parent) => aliases.map((alias) => `${parent}/charts/${alias}`))
      .slice(0, MOST_CHARTS);
    if (copy.written.size < MOST_CHARTS && target.split("/").length < 20)
      copyChart(workspace, path, `${target}/charts/s${index}`, below, copy);
  }
  const isHere = (name: string): boolean =>
    subcharts.has(name) || archives.some(({ relative }) => isArchiveOf(name, relative));
  listed.forEach((entry, index) => {
    if (!isHere(textAt(entry, "name"))) copy.dropped.push({ chart: chartFile, index, entry });
  });
  // Release pipelines fill a version in later, and any vendored version will do.
  const dependencies = listed
    .filter((entry) => isHere(textAt(entry, "name")))
    .map((entry) => ({ ...(entry as Fields), version: ">=0.0.0-0" }));
  const version = valid(textAt(chart, "version")) ?? "0.0.0";
  copy.written.set(
    `${target}/Chart.yaml`,
    JSON.stringify({
      ...chart,
      apiVersion: "v2",
      version,
      appVersion: textAt(chart, "appVersion"),
      kubeVersion: undefined,
      dependencies,
    }),
  );
}

export function chartCopy(workspace: Workspace, folder: string): ChartCopy {
  const copy: ChartCopy = {
    copied: new Map(),
    written: new Map(),
    templates: new Map(),
    dropped: [],
    files: [],
  };
  copyChart(
    workspace,
    folder,
    CHART_FOLDER,
    [textAt(workspace.layout.fields(childPath(folder, "Chart.yaml")), "name")],
    copy,
  );
  return copy;
}
