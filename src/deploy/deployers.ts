import { basename } from "node:path/posix";
import type { DeployerName } from "../model/causes/deploy.js";
import type { KeyPath } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import { isRecord, listAt, recordAt, textAt, valueAt, type Fields } from "../model/values.js";
import { rootOf } from "../tree/mounts.js";
import { resolvePath } from "./paths.js";

// Objects that deploy others. Flux's Kustomization shares its kind with Kustomize's file, so the group decides.

const GROUPS: ReadonlyMap<string, string> = new Map([
  ["Kustomization", "kustomize.toolkit.fluxcd.io"],
  ["HelmRelease", "helm.toolkit.fluxcd.io"],
  ["FluxInstance", "fluxcd.controlplane.io"],
  ["Application", "argoproj.io"],
  ["ApplicationSet", "argoproj.io"],
]);

export function isDeployer({ kind, group }: Manifest): boolean {
  return GROUPS.get(kind) === group;
}

/** A deployer, or another of Flux's objects, such as the source that one reads. */
export function directsDeployment(object: Manifest): boolean {
  return isDeployer(object) || object.group.endsWith("fluxcd.io");
}

/** For text that cannot be parsed, such as a chart's template. */
export function mentionsDeployers(text: string): boolean {
  return /argoproj\.io\/|toolkit\.fluxcd\.io\//.test(text);
}

/** Where an Argo CD Application's sources are written. */
export function sourceKeys(body: unknown, spec: KeyPath = ["spec"]): KeyPath[] {
  if (valueAt(body, ...spec, "sourceHydrator", "drySource"))
    return [[...spec, "sourceHydrator", "drySource"]];
  const several = listAt(body, ...spec, "sources").map((_source, index) => [...spec, "sources", index]);
  return several.length > 0 ? several : [[...spec, "source"]];
}

function sourcesOf({ kind, body }: Manifest): unknown[] {
  const templates =
    kind === "ApplicationSet"
      ? [valueAt(body, "spec", "template"), ...listAt(body, "spec", "generators").flatMap(generatorTemplate)]
      : [body];
  return templates.flatMap((each) => sourceKeys(each).map((keys) => valueAt(each, ...keys)));
}

/** The template that an ApplicationSet's generator lays over the set's, if it has one. */
export function generatorTemplate(generator: unknown): Fields[] {
  return Object.values(recordAt(generator))
    .map((each) => valueAt(each, "template"))
    .filter(isRecord);
}

const EDITION = /-enterprise$/;

/** Whether a chart is the wanted one, or its enterprise edition, which takes the same values. */
export function isEditionOf(wanted: string, chart: string): boolean {
  return chart.replace(EDITION, "") === wanted;
}

/** The folders that it names, as written. For a placeholder, the folder above it. They are taken to be under `root`. */
export function pathsOf(deployer: Manifest, root = rootOf(deployer.origin.path)): string[] {
  const { kind, body } = deployer;
  const written =
    kind === "Kustomization"
      ? [textAt(body, "spec", "path") || "."]
      : kind === "FluxInstance"
        ? [textAt(body, "spec", "sync", "path")]
        : kind === "HelmRelease"
          ? [textAt(body, "spec", "chart", "spec", "chart")]
          : sourcesOf(deployer).map((source) => textAt(source, "path"));
  return written
    .filter(Boolean)
    .flatMap((path) => resolvePath(root, path.replace(/[^/]*(\{\{|\$\{).*/s, "")) ?? []);
}

/** The charts that it may install, without looking its source up, and whatever their edition. */
export function chartNamesOf(deployer: Manifest): string[] {
  return writtenCharts(deployer).map((name) => name.replace(EDITION, ""));
}

function writtenCharts(deployer: Manifest): string[] {
  const { kind, body, name } = deployer;
  if (kind === "HelmRelease")
    return [
      name,
      textAt(body, "spec", "chartRef", "name"),
      basename(textAt(body, "spec", "chart", "spec", "chart")),
    ];
  return kind.startsWith("Application")
    ? sourcesOf(deployer).map((source) => basename(textAt(source, "chart") || textAt(source, "repoURL")))
    : [];
}

/** What it takes its files from: a URL, or the name of a Flux source. */
export function repositoriesOf(deployer: Manifest): string[] {
  if (deployer.kind === "Kustomization") return [textAt(deployer.body, "spec", "sourceRef", "name")];
  return sourcesOf(deployer).map((source) => sameRepository(textAt(source, "repoURL")));
}

/** One spelling for the forms of a git URL. */
export function sameRepository(url: string): string {
  return url
    .toLowerCase()
    .replace(/^(\w+:\/\/)?([^@/]*@)?/, "")
    .replace(/:(\d+\/)?/, "/")
    .replace(/(\.git)?\/?$/, "");
}

export function deployerName({ kind, name }: Manifest): DeployerName {
  return { kind, name };
}
