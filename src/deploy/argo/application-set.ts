import { basename } from "node:path/posix";
import picomatch from "picomatch";
import { manifestOf } from "../../manifests/manifest.js";
import { enforceLimit } from "../../model/limits.js";
import type { Manifest } from "../../model/manifest.js";
import { asText, isRecord, listAt, recordAt, textAt, valueAt, type Fields } from "../../model/values.js";
import type { Layout } from "../layout.js";
import { resolvePath } from "../paths.js";

type Parameters = Readonly<Record<string, string>>;

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

function flatten(value: unknown, name = ""): [string, string][] {
  return isRecord(value)
    ? Object.entries(value).flatMap(([key, item]) => flatten(item, name ? `${name}.${key}` : key))
    : [[name, asText(value)]];
}

function foldersMatching(layout: Layout, patterns: readonly string[]): string[] {
  const matches = picomatch(
    patterns.map((pattern) => resolvePath("", pattern) || "."),
    { nonegate: true },
  );
  return [...layout.folders()].filter((folder) => folder !== "" && matches(folder));
}

function directoryParameters(layout: Layout, git: Fields): Parameters[] {
  const patterns = (exclude: boolean): string[] =>
    listAt(git, "directories")
      .filter((each) => (valueAt(each, "exclude") === true) === exclude)
      .map((each) => textAt(each, "path"));
  const excluded = new Set(foldersMatching(layout, patterns(true)));
  const path = [textAt(git, "pathParamPrefix"), "path"].filter(Boolean).join(".");
  return foldersMatching(layout, patterns(false))
    .filter((folder) => !excluded.has(folder))
    .map((folder) => ({
      ...Object.fromEntries(flatten(git.values ?? {}, "values")),
      ...Object.fromEntries(folder.split("/").map((segment, index) => [`${path}[${index}]`, segment])),
      [path]: folder,
      [`${path}.path`]: folder,
      [`${path}.basename`]: basename(folder),
      [`${path}.basenameNormalized`]: basename(folder)
        .toLowerCase()
        .replace(/[^a-z\d.-]/g, "-"),
    }));
}

/** A generator that needs live data gives one empty set, so its placeholders stay. */
function parametersOf(layout: Layout, generator: unknown, unfollowed: string[]): Parameters[] {
  if (valueAt(generator, "list", "elements"))
    return listAt(generator, "list", "elements").map((element) => Object.fromEntries(flatten(element)));
  if (valueAt(generator, "git", "directories"))
    return directoryParameters(layout, recordAt(generator, "git"));
  if (!valueAt(generator, "matrix")) {
    unfollowed.push(Object.keys(recordAt(generator)).join());
    return [{}];
  }
  const [first = [], second = []] = listAt(generator, "matrix", "generators").map((each) =>
    parametersOf(layout, each, unfollowed),
  );
  enforceLimit("source count", first.length * second.length, "A matrix generator");
  return first.flatMap((one) => second.map((other) => ({ ...one, ...other })));
}

function mapText(value: unknown, change: (text: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapText(item, change));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapText(item, change)]));
  return typeof value === "string" ? change(value) : value;
}

function parameterName(expression: string): string {
  return expression
    .replace(/^-|-$/g, "")
    .trim()
    .replace(/^index \.(\S+)\.segments (\d+)$/, "$1[$2]")
    .replace(/^\./, "");
}

function fill(template: unknown, parameters: Parameters): Fields {
  const lookUp = (all: string, expression: string): string =>
    asText(valueAt(parameters, parameterName(expression)) ?? all);
  return recordAt(mapText(template, (text) => text.replace(PLACEHOLDER, lookUp)));
}

/** A path that still holds a placeholder may be any folder that fits it. */
function forEachFolder(layout: Layout, application: Fields): Fields[] {
  const path = textAt(application, "spec", "source", "path");
  const pattern = path.replace(PLACEHOLDER, "*");
  if (pattern === path || !/[^*/.]/.test(pattern)) return [application];
  return foldersMatching(layout, [pattern]).map((folder) => {
    const segments = folder.split("/");
    const found = (resolvePath("", path) ?? "")
      .split("/")
      .flatMap((segment, index) =>
        /^\{\{[^{}]*\}\}$/.test(segment)
          ? [[parameterName(segment.slice(2, -2)), segments[index] ?? ""]]
          : [],
      );
    const filled = fill(application, Object.fromEntries(found) as Parameters);
    const spec = recordAt(filled, "spec");
    const cluster = JSON.stringify(spec.destination ?? {}).includes("{{")
      ? { name: found[0]?.[1] ?? folder }
      : {};
    return {
      ...filled,
      spec: {
        ...spec,
        source: { ...recordAt(spec, "source"), path: folder },
        destination: { ...recordAt(spec, "destination"), ...cluster },
      },
    };
  });
}

/** The Applications that a set makes, and the parts of it that we do not follow. */
export function applicationsOf(
  layout: Layout,
  set: Manifest,
): { applications: Manifest[]; unfollowed: string[] } {
  const unfollowed = valueAt(set.body, "spec", "templatePatch") ? ["templatePatch"] : [];
  const template = recordAt(set.body, "spec", "template");
  const origin = { ...set.origin, keys: [...set.origin.keys, "spec", "template"] };
  const bodies = listAt(set.body, "spec", "generators")
    .flatMap((generator) => parametersOf(layout, generator, unfollowed))
    .flatMap((parameters) => forEachFolder(layout, fill(template, parameters)));
  const applications = bodies.map((body) => {
    const metadata = {
      ...recordAt(body, "metadata"),
      finalizers: valueAt(set.body, "spec", "syncPolicy", "preserveResourcesOnDeletion")
        ? []
        : ["resources-finalizer.argocd.argoproj.io"],
    };
    const application = manifestOf(
      { ...body, metadata, apiVersion: set.body.apiVersion, kind: "Application" },
      origin,
    );
    const name = application.name.includes("{{")
      ? `${set.name}-${basename(textAt(body, "spec", "source", "path"))}`
      : application.name;
    return { ...application, name, namespace: set.namespace };
  });
  return { applications, unfollowed };
}
