import { basename } from "node:path/posix";
import picomatch from "picomatch";
import { manifestOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import { unique } from "../../model/collections.js";
import { enforceLimit } from "../../model/limits.js";
import type { Manifest } from "../../model/manifest.js";
import {
  asText,
  isRecord,
  listAt,
  recordAt,
  textAt,
  textMapAt,
  textsAt,
  valueAt,
  type Fields,
} from "../../model/values.js";
import { generatorTemplate } from "../deployers.js";
import type { Layout } from "../layout.js";
import { resolvePath } from "../paths.js";
import { mergeValues } from "../values.js";
import { possibleApplications } from "./open-parameters.js";
import { fill, withoutZeros, type Parameters } from "./template.js";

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

function listParameters(list: Fields, unfollowed: string[]): Parameters[] {
  const text = textAt(list, "elementsYaml");
  const more = parseYaml(text).documents[0]?.value;
  const isOpen = text.trim() !== "" && !Array.isArray(more);
  if (isOpen) unfollowed.push("elementsYaml");
  return [...listAt(list, "elements"), ...(isOpen ? [{}] : listAt(more))].map((element) =>
    Object.fromEntries(flatten(element)),
  );
}

/** The first generator's parameters fill in the second, and win over it. */
function matrixParameters(layout: Layout, matrix: Fields, unfollowed: string[]): Parameters[] {
  const [first, second] = listAt(matrix, "generators");
  const all: Parameters[] = [];
  for (const one of parametersOf(layout, first, unfollowed)) {
    for (const other of parametersOf(layout, fill(second, one), unfollowed)) all.push({ ...other, ...one });
    enforceLimit("source count", all.length, "A matrix generator");
  }
  return all;
}

/** A generator that needs live data gives one empty set, so its placeholders stay. */
function generatedBy(layout: Layout, generator: Fields, unfollowed: string[]): Parameters[] {
  if (generator.list) return listParameters(recordAt(generator, "list"), unfollowed);
  if (generator.matrix) return matrixParameters(layout, recordAt(generator, "matrix"), unfollowed);
  if (
    valueAt(generator, "git", "directories") &&
    !JSON.stringify(valueAt(generator, "git", "directories")).includes("{{")
  )
    return directoryParameters(layout, recordAt(generator, "git"));
  unfollowed.push(Object.keys(generator).join());
  return [{}];
}

function parametersOf(layout: Layout, written: unknown, unfollowed: string[]): Parameters[] {
  const { selector, ...generator } = recordAt(written);
  const known = unfollowed.length;
  const all = generatedBy(layout, generator, unfollowed);
  // A parameter that only the cluster knows may match.
  const isOpen = unfollowed.length > known;
  const conditions = [
    ...Object.entries(textMapAt(selector, "matchLabels")).map(([key, value]) => ({
      key,
      operator: "In",
      values: [value],
    })),
    ...listAt(selector, "matchExpressions"),
  ];
  return all.filter((parameters) =>
    conditions.every((condition) => {
      const value = valueAt(parameters, textAt(condition, "key"));
      const [operator, values] = [textAt(condition, "operator"), textsAt(condition, "values")];
      if (value === undefined) return isOpen || operator === "NotIn" || operator === "DoesNotExist";
      return (
        operator === "Exists" ||
        (operator.endsWith("In") && values.includes(asText(value)) === (operator === "In"))
      );
    }),
  );
}

/** The Applications that a set makes, and the parts of it that we do not follow. */
export function applicationsOf(
  layout: Layout,
  set: Manifest,
): { applications: Manifest[]; unfollowed: string[] } {
  const unfollowed = valueAt(set.body, "spec", "templatePatch") ? ["templatePatch"] : [];
  const template = recordAt(set.body, "spec", "template");
  const origin = { ...set.origin, keys: [...set.origin.keys, "spec", "template"] };
  const bodies = listAt(set.body, "spec", "generators").flatMap((generator) => {
    const own = generatorTemplate(generator).map(withoutZeros).reduce(mergeValues, template);
    return parametersOf(layout, generator, unfollowed).flatMap((parameters) =>
      // A parameter may itself hold a placeholder, as a git generator's `values` do.
      possibleApplications(layout, fill(own, fill(parameters, parameters) as Parameters)),
    );
  });
  const applications = bodies.map(({ body, labels }) => {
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
      ? unique([set.name, ...labels, basename(textAt(body, "spec", "source", "path"))])
          .filter(Boolean)
          .join("-")
      : application.name;
    return { ...application, name, namespace: set.namespace };
  });
  return { applications, unfollowed: unique(unfollowed) };
}
