import { manifestOf, manifestsOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { BuildFailure } from "../../model/causes/deploy.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { recordAt, textAt, type Fields } from "../../model/values.js";
import { childPath, resolvePath } from "../paths.js";
import { runProgram } from "../program.js";
import type { Workspace } from "../workspace.js";
import type { KustomizationFields, Patch } from "./fields.js";
import type { Followed } from "./follow.js";
import type { Kustomization } from "./kustomization.js";

const ORIGIN = "config.kubernetes.io/origin";
const ROOT = "tree";

/** A patch with no target fails the build if its object is one that we left out. With a target it is just ignored. */
function targeted({ layout }: Workspace, folder: string, patch: Patch): Patch[] {
  if (patch.target) return [patch];
  const text = patch.patch ?? layout.texts([resolvePath(folder, patch.path ?? "") ?? ""]).join("");
  const objects = manifestsOf(parseYaml(text), "");
  const literal = (name: string): string => name.replace(/[^\w-]/g, "\\$&");
  return objects.length === 0
    ? [patch]
    : objects.map(({ kind, name, body }) => ({
        patch: JSON.stringify(body),
        target: { kind, name: literal(name) },
        options: patch.options,
      }));
}

function serialise(
  workspace: Workspace,
  { fields, folder }: Kustomization,
  partial: boolean,
  more: Fields = {},
): string {
  const patches = partial
    ? fields.patches?.flatMap((patch) => targeted(workspace, folder, patch))
    : fields.patches;
  return JSON.stringify({ ...fields, patches, ...more }, (_key, value: unknown) => value ?? undefined);
}

function withoutOrigin(body: Fields): Fields {
  const { annotations, ...metadata } = recordAt(body, "metadata");
  const rest = Object.entries(recordAt(annotations)).filter(([key]) => key !== ORIGIN);
  return {
    ...body,
    metadata: rest.length > 0 ? { ...metadata, annotations: Object.fromEntries(rest) } : metadata,
  };
}

/** Prefixes, suffixes and hashes only add to a name, so the longest one inside it is the source's. */
function sourceOf(built: Manifest, candidates: readonly Manifest[]): Manifest | undefined {
  const sameKind = candidates.filter(({ kind }) => kind === built.kind);
  const named = sameKind
    .filter(({ name }) => built.name.includes(name))
    .sort((a, b) => b.name.length - a.name.length);
  return named[0] ?? sameKind[0];
}

function traced(
  built: Manifest,
  source: Manifest | undefined,
  fallback: Place,
  inputs: readonly string[],
): Manifest {
  const origin = { ...(source?.origin ?? fallback), inputs: [...inputs, ...(source?.origin.inputs ?? [])] };
  return { ...manifestOf(withoutOrigin(built.body), origin), written: source?.written ?? source?.body ?? {} };
}

/** With a part left out, kustomize may fail for want of it, unless it complains of the text of a file. */
export function failsAnywhere({ kustomizations }: Followed, failure: BuildFailure): boolean {
  if (failure.reason !== "refused") return false;
  const isWhole = kustomizations.every(
    ({ omissions, helmCharts }) => omissions.length + helmCharts.length === 0,
  );
  return isWhole || /MalformedYAML|yaml: |already registered id|missing metadata\.name/.test(failure.error);
}

/** A program's complaint, without the paths and positions in it. */
export function signatureOf(error: string): string {
  return error.replace(/\S*\/\S*|\d+/g, "");
}

/** Kustomize wraps a cause once for each level above it, and names files by their place in the scratch copy. */
function innermost(failure: BuildFailure): BuildFailure {
  if (failure.reason !== "refused") return failure;
  const error = failure.error
    .replace(/^.*recursed (?:accumulation of|merging from) (?:path|component) '([^']*)': /, "in $1: ")
    .replace(new RegExp(`(?<=[ '"])${ROOT}/`, "g"), "");
  return { ...failure, error };
}

const ARGS = ["build", "--load-restrictor", "LoadRestrictionsNone"];

/** `editors` are the files of the Flux or Argo CD objects that edited the top kustomization. `leftOut` are emptied. */
export function runKustomize(
  workspace: Workspace,
  { top, kustomizations, files }: Followed,
  editors: readonly string[],
  leftOut: readonly string[] = [],
): Manifest[] | BuildFailure {
  const { layout } = workspace;
  const partial =
    leftOut.length > 0 ||
    kustomizations.some(({ omissions, helmCharts }) => omissions.length + helmCharts.length > 0);
  const ownFiles = kustomizations.map(({ at }) => at.path);
  const copied = new Map(
    files
      .flatMap((path) =>
        ownFiles.includes(path) && !top.resources.includes(path)
          ? []
          : [layout.tree.entries.get(path) ?? []].flat(),
      )
      .map((entry) => [`${ROOT}/${entry.path}`, entry]),
  );
  const written = new Map(
    kustomizations
      .toReversed()
      .map((each) => [
        `${ROOT}/${childPath(each.folder, "kustomization.yaml")}`,
        serialise(workspace, each, partial, each === top ? { buildMetadata: ["originAnnotations"] } : {}),
      ]),
  );
  for (const path of leftOut) written.set(`${ROOT}/${path}`, "");
  const result = runProgram(workspace, {
    program: "kustomize",
    args: [...ARGS, `./${childPath(ROOT, top.folder)}`],
    copied,
    written,
  });
  if ("reason" in result) return innermost(result);
  const inputs = [...kustomizations.flatMap((each) => each.inputs), ...ownFiles, ...editors];
  return manifestsOf(result, "").map((built) => {
    // An annotation can be forged, so it only ever picks among the files of this build.
    const note = parseYaml(textAt(built.body, "metadata", "annotations", ORIGIN)).documents[0]?.value;
    const path = resolvePath(top.folder, textAt(note, "path") || textAt(note, "configuredIn")) ?? "";
    const maker =
      kustomizations.find(({ folder }) => path === childPath(folder, "kustomization.yaml")) ?? top;
    return traced(
      built,
      copied.has(`${ROOT}/${path}`) ? sourceOf(built, layout.manifests(path)) : undefined,
      maker.at,
      inputs,
    );
  });
}

/** Applies the patches and images of a kustomization to objects that come from elsewhere, such as a chart. */
export function patchObjects(
  workspace: Workspace,
  kustomization: Kustomization,
  objects: readonly Manifest[],
): readonly Manifest[] | BuildFailure {
  const { folder, at, inputs, fields } = kustomization;
  const kept: KustomizationFields = {
    patches: fields.patches,
    patchesJson6902: fields.patchesJson6902,
    images: fields.images,
  };
  if (objects.length === 0 || Object.values(kept).flat().filter(Boolean).length === 0) return objects;
  const name = "kagent-review-rendered.json";
  const items = objects.map(({ body, namespace }) => ({
    ...body,
    metadata: { ...recordAt(body, "metadata"), namespace: namespace || undefined },
  }));
  const written = new Map([
    [`${ROOT}/${childPath(folder, name)}`, JSON.stringify({ apiVersion: "v1", kind: "List", items })],
    [
      `${ROOT}/${childPath(folder, "kustomization.yaml")}`,
      serialise(workspace, { ...kustomization, fields: kept }, true, { resources: [name] }),
    ],
  ]);
  const copied = new Map(
    inputs
      .flatMap((path) => workspace.layout.tree.entries.get(path) ?? [])
      .map((entry) => [`${ROOT}/${entry.path}`, entry]),
  );
  const result = runProgram(workspace, {
    program: "kustomize",
    args: [...ARGS, `./${childPath(ROOT, folder)}`],
    copied,
    written,
  });
  return "reason" in result
    ? result
    : manifestsOf(result, "").map((built) =>
        traced(built, sourceOf(built, objects), at, [...inputs, at.path]),
      );
}
