import { basename } from "node:path/posix";
import { manifestsOf } from "../../manifests/manifest.js";
import type { BuildFailure } from "../../model/causes/deploy.js";
import { lazy, unique } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import { fileLine, type Place, type Problem } from "../../model/problem.js";
import { isRecord, recordAt, textAt, valueAt } from "../../model/values.js";
import type { Builder } from "../builder.js";
import { contentOf, notAnalysed, NOTHING_BUILT, withDefaultNamespace, type Built } from "../built.js";
import { isEditionOf, mentionsDeployers } from "../deployers.js";
import type { ChartRelease, ValuesSource } from "../deployment.js";
import { isKustomizationFile } from "../layout.js";
import { childPath } from "../paths.js";
import { failureProblem, runProgram } from "../program.js";
import { valuesIn, type Reach } from "../reach.js";
import { mergeSources, valuesFile } from "../values.js";
import type { Rendered, Workspace } from "../workspace.js";
import { CHART_FOLDER, chartCopy, type ChartCopy, type Dependency } from "./chart-copy.js";
import { failsAnywhere, isHelper, withoutFailing } from "./failures.js";
import { remoteRelease } from "./remote-release.js";

/** How a chart of the repository is installed. */
export interface Install extends Pick<
  ChartRelease,
  "name" | "namespace" | "values" | "unseenValues" | "isNamespaceAssumed" | "isInstallerUnseen" | "postRender"
> {
  readonly folder: string;
  /** Whether we have all the values that its installer gives, some, or only the chart's own. */
  readonly knownValues: "all" | "some" | "defaults";
  /** Flux's `valuesFiles` stand in place of the chart's own values. */
  readonly defaults?: readonly ValuesSource[];
}

/** Helm 3 and 4 default to different ones. */
const KUBE_VERSION = "1.34.0";
const RANDOM =
  /\b(rand[A-Z]\w*|uuidv4|now|shuffle|gen[A-Z]\w+|bcrypt|htpasswd|encryptAES|keys|values) *[ |})]/;
const NAME = /^[a-z\d]([a-z\d.-]{0,51}[a-z\d])?$/;

function maskDifferences(first: unknown, second: unknown): unknown {
  if (Array.isArray(first)) return first.map((item, index) => maskDifferences(item, valueAt(second, index)));
  if (isRecord(first))
    return Object.fromEntries(
      Object.entries(first).map(([key, item]) => [key, maskDifferences(item, valueAt(second, key))]),
    );
  return typeof first === "string" && first !== second ? "${DIFFERS_AT_EACH_RENDER}" : first;
}

function render(
  workspace: Workspace,
  copy: ChartCopy,
  { name, namespace, values, defaults }: Install,
  random: boolean,
): Rendered | BuildFailure {
  // It could be taken for a flag.
  if (name.startsWith("-")) return { reason: "bad-release-name", name };
  const written = new Map([...copy.written, ["values.json", JSON.stringify(mergeSources(values))]]);
  if (defaults) written.set(`${CHART_FOLDER}/values.yaml`, JSON.stringify(mergeSources(defaults)));
  const args = [
    "template",
    NAME.test(name) ? name : "release",
    `./${CHART_FOLDER}`,
    `--namespace=${namespace.replaceAll("\0", "")}`,
    "--values=values.json",
    "--skip-schema-validation",
    `--kube-version=${KUBE_VERSION}`,
  ];
  const job = {
    program: "helm",
    args: [...args, ...workspace.kinds.apiVersions.map((version) => `--api-versions=${version}`)],
    copied: copy.copied,
    written,
  } as const;
  const first = runProgram(workspace, job);
  const second = random && !("reason" in first) ? runProgram(workspace, { ...job, attempt: 2 }) : first;
  if (second === first || "reason" in first || "reason" in second) return first;
  return {
    ...first,
    documents: first.documents.map((document, index) => ({
      ...document,
      value: maskDifferences(document.value, second.documents[index]?.value),
    })),
  };
}

function dependencyPlace({ chart, index }: Dependency): Place {
  return { path: chart, document: 0, keys: ["dependencies", index, "version"] };
}

/** An umbrella chart installs the wanted one with the values under its name. */
function umbrellaRelease(workspace: Workspace, install: Install, dependency: Dependency): ChartRelease[] {
  const key = textAt(dependency.entry, "alias") || textAt(dependency.entry, "name");
  const all = [
    ...(install.defaults ?? valuesFile(workspace.layout, childPath(install.folder, "values.yaml"))),
    ...install.values,
  ];
  if (valueAt(mergeSources(all), ...textAt(dependency.entry, "condition").split(".")) === false) return [];
  const values = all.map((source) => ({
    values: recordAt(source.values, key),
    at: { ...source.at, keys: [...source.at.keys, key] },
  }));
  return [
    {
      ...install,
      version: textAt(dependency.entry, "version"),
      versionAt: dependencyPlace(dependency),
      unseenValues: install.unseenValues?.map((path) => (path === key ? "" : path.replace(`${key}.`, ""))),
      dottedKeys: all.flatMap(({ values: own, at }) =>
        Object.keys(own)
          .filter((name) => name.startsWith(`${key}.`))
          .map((name) => ({ ...at, keys: [...at.keys, name] })),
      ),
      values,
    },
  ];
}

function droppedProblem(dependency: Dependency): Problem {
  const name = textAt(dependency.entry, "name");
  return notAnalysed(
    `${dependency.chart} ${name}`,
    dependencyPlace(dependency),
    { type: "chart-dependency-missing", name },
    dependency.entry,
  );
}

function objectsOf(
  { layout }: Workspace,
  rendered: Rendered,
  copy: ChartCopy,
  fallback: string,
  inputs: readonly string[],
): Manifest[] {
  return manifestsOf(rendered, "").map((object) => {
    const path = copy.templates.get(rendered.sources[object.origin.document] ?? "") ?? fallback;
    return {
      ...object,
      origin: { path, document: 0, keys: [], inputs },
      written: layout.texts([path]).join(""),
    };
  });
}

/** The names that a chart's objects are most likely to have. */
function likelyNames(
  { layout }: Workspace,
  install: Install,
  texts: readonly string[],
  values: unknown,
): string[] {
  const literal = texts.flatMap((text) =>
    Array.from(text.matchAll(/^ {2}name: *["']?([a-z\d][a-z\d.-]*)["']? *$/gm), ([, name = ""]) => name),
  );
  const chart = textAt(layout.fields(childPath(install.folder, "Chart.yaml")), "name");
  return [
    install.name,
    chart,
    textAt(values, "fullnameOverride"),
    textAt(values, "nameOverride"),
    ...literal,
  ];
}

/** Renders a chart of the repository, if its templates can yield something of ours or that ours depend on. */
export function buildChart(builder: Builder, install: Install): Built {
  const { layout, kinds } = builder;
  const copy = chartCopy(builder, install.folder);
  const chartFile = childPath(install.folder, "Chart.yaml");
  const given = unique(
    [...install.values, ...(install.defaults ?? [])].flatMap(({ at }) => [at.path, ...(at.inputs ?? [])]),
  );
  const files = unique([
    // It has an `apiVersion`, and is no manifest. Whoever reaches it deploys the chart.
    chartFile,
    ...copy.files.filter((path) => !layout.parsed.has(path) || layout.manifests(path).length === 0),
    ...given.filter((path) => layout.manifests(path).length === 0 && !isKustomizationFile(path)),
  ]);
  const wanted = copy.dropped.filter(({ entry }) => isEditionOf(kinds.chartName, textAt(entry, "name")));
  const releases = wanted.flatMap((dependency) => umbrellaRelease(builder, install, dependency));
  const paths = unique(copy.templates.values());
  const texts = layout.texts(paths);
  const templates = paths.filter((_path, index) => kinds.mayHoldOurs(texts[index] ?? ""));
  // Many charts print whatever objects their values or files hold.
  const others = layout.texts(
    copy.files.filter((path) => !paths.includes(path) && /\.(ya?ml|json|tpl)$/.test(path)),
  );
  const holdsOurs =
    templates.length > 0 || [...others, JSON.stringify(mergeSources(install.values))].some(kinds.mayHoldOurs);
  const mayLead =
    builder.hasOurs() &&
    texts.some(
      (text) =>
        mentionsDeployers(text) || (/RoleBinding|NetworkPolicy/.test(text) && builder.namesOurs(text)),
    );
  const feedsFlux =
    !holdsOurs &&
    builder.isWanted(({ kind, name }) =>
      texts.some((text) => text.includes(`kind: ${kind}`) && text.includes(`name: ${name}`)),
    );
  const own = lazy(() =>
    mergeSources([
      ...(install.defaults ?? valuesFile(layout, childPath(install.folder, "values.yaml"))),
      ...install.values,
    ]),
  );
  const isNamed = (reach: Reach): boolean =>
    likelyNames(builder, install, texts, own()).some((name) => reach.needs(name));
  const mayServe = (reach: Reach): boolean => {
    const text = valuesIn([install.name, own(), texts, others]);
    const mayAttach = texts.some((each) => /RoleBinding|Policy\b(?!:)|Ingress|Route|LoadBalancer/.test(each));
    return isNamed(reach) || reach.isSpeltBy(text) || (mayAttach && builder.namesOurs(text));
  };
  const remote = copy.dropped
    .filter(({ entry }) => !textAt(entry, "name").startsWith(kinds.chartName))
    .flatMap((dependency) =>
      umbrellaRelease(builder, install, dependency).map((release) =>
        remoteRelease(dependency.entry, release.versionAt, {
          ...release,
          name: `${install.name}-${textAt(dependency.entry, "alias") || textAt(dependency.entry, "name")}`,
        }),
      ),
    );
  if (paths.length === 0 || (!holdsOurs && !mayLead && !feedsFlux && !builder.isNeeded(mayServe)))
    return { ...NOTHING_BUILT, objects: remote, files, releases };

  const random = texts.some((text) => RANDOM.test(text));
  const { result, leftOut } = withoutFailing(copy, (part) => render(builder, part, install, random));
  const known = JSON.stringify(mergeSources(install.values)).includes("${") ? "some" : install.knownValues;
  const dropped = holdsOurs
    ? copy.dropped
        .filter((each) => !wanted.includes(each) && !textAt(each.entry, "name").startsWith(kinds.chartName))
        .map(droppedProblem)
    : [];
  const inputs = [...given, ...copy.files.filter((path) => !paths.includes(path) || isHelper(path))];
  if ("reason" in result) {
    const revision = [contentOf(builder, copy.files), mergeSources(install.values), install.namespace];
    const failure = failureProblem(
      install.folder,
      { ...fileLine(chartFile), inputs: [...paths, ...inputs] },
      result,
      revision,
      { holdsOurs, isCertain: failsAnywhere(result, copy, texts.join(""), known) },
    );
    return {
      ...NOTHING_BUILT,
      files,
      releases,
      failed: [...files, ...copy.files],
      problems: holdsOurs || feedsFlux || builder.isNeeded(isNamed) ? [...dropped, failure] : [],
    };
  }
  const { objects } = withDefaultNamespace(
    { ...NOTHING_BUILT, objects: objectsOf(builder, result, copy, chartFile, inputs) },
    install.namespace,
  );
  const patched = install.postRender?.(objects) ?? { objects, problems: [] };
  const failed = leftOut.map(({ path }) => path);
  const helpers = paths.filter(isHelper);
  const failures = leftOut.flatMap(({ path, failure }, index) => {
    const text = layout.texts([path]).join("");
    // It may print objects that a helper, a file or the values hold.
    const mayPrintOurs = [text, ...layout.texts(helpers), ...others, JSON.stringify(own())].some(
      kinds.mayHoldOurs,
    );
    const feedsOurs = layout.texts(templates).some((each) => each.includes(`/${basename(path)}"`));
    // It may only want a definition that an emptied template held.
    const mayFollow = index > 0 && failure.reason === "refused" && failure.error.includes("no template");
    const revision =
      mayPrintOurs || feedsOurs || !holdsOurs
        ? [contentOf(builder, [path, ...helpers]), own(), install.namespace]
        : null;
    const isCertain = !mayFollow && failsAnywhere(failure, copy, text, known);
    // Notes make no object, so they matter only if they stop the install.
    if (path.endsWith("/NOTES.txt") && !isCertain) return [];
    const facts = { template: path, holdsOurs, isCertain };
    return failureProblem(install.folder, { ...fileLine(path), inputs }, failure, revision, facts);
  });
  const isTold = failures.length > 0 && (holdsOurs || feedsFlux || builder.isNeeded(isNamed));
  const printed = holdsOurs ? copy.files : files;
  return {
    objects: [...patched.objects, ...remote],
    files: unique([...files, ...printed]),
    releases,
    failed,
    problems: [...dropped, ...patched.problems, ...(isTold ? failures : [])],
    templates: templates.filter((path) => !failed.includes(path) && !/\/(_[^/]*|NOTES\.txt)$/.test(path)),
  };
}
