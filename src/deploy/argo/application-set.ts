import { basename, dirname } from "node:path/posix";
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
import { resolvePath } from "../paths.js";
import type { Listing, ListingAt } from "../repositories.js";
import { mergeValues } from "../values.js";
import { possibleApplications, unreadInputs } from "./open-parameters.js";
import { fill, withoutZeros, type Parameters } from "./template.js";

function flatten(value: unknown, name = ""): [string, string][] {
  return isRecord(value) || Array.isArray(value)
    ? Object.entries(value).flatMap(([key, item]) => flatten(item, name ? `${name}.${key}` : key))
    : [[name, asText(value)]];
}

function foldersMatching(listing: Listing, patterns: readonly string[]): string[] {
  const matches = picomatch(
    patterns.map((pattern) => resolvePath("", pattern) || "."),
    { nonegate: true },
  );
  return listing.folders().filter((folder) => folder !== "" && matches(folder));
}

/** `field` is `directories` or `files`. */
function pathsChosen(git: Fields, field: string, matching: (patterns: string[]) => string[]): string[] {
  const paths = (exclude: boolean): string[] =>
    matching(
      listAt(git, field)
        .filter((each) => (valueAt(each, "exclude") === true) === exclude)
        .map((each) => textAt(each, "path")),
    );
  const excluded = new Set(paths(true));
  return paths(false).filter((path) => !excluded.has(path));
}

function pathParameters(git: Fields, folder: string, file?: string): Parameters {
  const path = [textAt(git, "pathParamPrefix"), "path"].filter(Boolean).join(".");
  const named = (key: string, name: string): Parameters => ({
    [`${path}.${key}`]: name,
    [`${path}.${key}Normalized`]: name.toLowerCase().replace(/[^a-z\d.-]/g, "-"),
  });
  return {
    ...Object.fromEntries(flatten(git.values ?? {}, "values")),
    ...Object.fromEntries(folder.split("/").map((segment, index) => [`${path}[${index}]`, segment])),
    [path]: folder,
    [`${path}.path`]: folder,
    ...named("basename", basename(folder)),
    ...(file !== undefined && named("filename", basename(file))),
  };
}

function directoryParameters(listing: Listing, git: Fields): Parameters[] {
  return pathsChosen(git, "directories", (patterns) => foldersMatching(listing, patterns)).map((folder) =>
    pathParameters(git, folder),
  );
}

/** By default Argo CD lets a `*` in a file's pattern cross folders. */
function filesMatching(listing: Listing, patterns: readonly string[]): string[] {
  const matches = picomatch(
    patterns.map((pattern) => resolvePath("", pattern) || "."),
    { nonegate: true, bash: true, dot: true },
  );
  return listing.files().filter((path) => matches(path));
}

/** A file holds one set of parameters, or a list of them. Undefined when no file is here, or one cannot be read. */
function fileParameters(listing: Listing, git: Fields): Parameters[] | undefined {
  const paths = pathsChosen(git, "files", (patterns) => filesMatching(listing, patterns));
  const files = listing.texts(paths).map((text) => parseYaml(text));
  if (files.length === 0 || files.some(({ problems }) => problems.length > 0)) return undefined;
  return paths.flatMap((path, index) =>
    [files[index]?.documents[0]?.value].flat().map((element) => ({
      ...Object.fromEntries(flatten(recordAt(element))),
      ...pathParameters(git, dirname(path), path),
    })),
  );
}

function gitParameters(listingAt: ListingAt, git: Fields): Parameters[] | undefined {
  if (JSON.stringify(git.directories ?? git.files ?? "").includes("{{")) return undefined;
  const listing = listingAt(textAt(git, "repoURL"));
  return git.directories ? directoryParameters(listing, git) : fileParameters(listing, git);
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
function matrixParameters(listingAt: ListingAt, matrix: Fields, unfollowed: string[]): Parameters[] {
  const [first, second] = listAt(matrix, "generators");
  const all: Parameters[] = [];
  for (const one of parametersOf(listingAt, first, unfollowed)) {
    for (const other of parametersOf(listingAt, fill(second, one), unfollowed))
      all.push({ ...other, ...one });
    enforceLimit("source count", all.length, "A matrix generator");
  }
  return all;
}

/** A generator that needs live data gives one empty set, so its placeholders stay. */
function generatedBy(listingAt: ListingAt, generator: Fields, unfollowed: string[]): Parameters[] {
  if (generator.list) return listParameters(recordAt(generator, "list"), unfollowed);
  if (generator.matrix) return matrixParameters(listingAt, recordAt(generator, "matrix"), unfollowed);
  const fromGit = generator.git ? gitParameters(listingAt, recordAt(generator, "git")) : undefined;
  if (fromGit) return fromGit;
  unfollowed.push(Object.keys(generator).join());
  return [{}];
}

function parametersOf(listingAt: ListingAt, written: unknown, unfollowed: string[]): Parameters[] {
  const { selector, ...generator } = recordAt(written);
  const known = unfollowed.length;
  const all = generatedBy(listingAt, generator, unfollowed);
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

export interface Generated {
  readonly application: Manifest;
  /** What else decides its sources, in ways that we do not follow. */
  readonly unread: readonly unknown[];
}

/** The Applications that a set makes, and the parts of it that we do not follow. */
export function applicationsOf(
  listingAt: ListingAt,
  set: Manifest,
): { applications: Generated[]; unfollowed: string[] } {
  const patch = textAt(set.body, "spec", "templatePatch");
  const unfollowed = patch ? ["templatePatch"] : [];
  const template = recordAt(set.body, "spec", "template");
  const origin = { ...set.origin, keys: [...set.origin.keys, "spec", "template"] };
  const bodies = listAt(set.body, "spec", "generators").flatMap((generator) => {
    const own = generatorTemplate(generator).map(withoutZeros).reduce(mergeValues, template);
    return parametersOf(listingAt, generator, unfollowed).flatMap((parameters) =>
      // A parameter may itself hold a placeholder, as a git generator's `values` do.
      possibleApplications(listingAt, fill(own, fill(parameters, parameters) as Parameters)).map((guess) => ({
        ...guess,
        unread: unreadInputs(guess.body, patch, parameters),
      })),
    );
  });
  const applications = bodies.map(({ body, labels, unread }) => {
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
    return { application: { ...application, name, namespace: set.namespace }, unread };
  });
  return { applications, unfollowed: unique(unfollowed) };
}
