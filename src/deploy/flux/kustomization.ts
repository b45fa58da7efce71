import { placeOf } from "../../manifests/manifest.js";
import { unique } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place, Problem } from "../../model/problem.js";
import { listAt, recordAt, textAt, textMapAt, textsAt, valueAt, type Fields } from "../../model/values.js";
import { rootOf } from "../../tree/mounts.js";
import type { Builder } from "../builder.js";
import { notAnalysed, NOTHING_BUILT, type Built } from "../built.js";
import { directsDeployment } from "../deployers.js";
import { buildKustomization } from "../kustomize/build.js";
import { edited, sanitize, type Kustomization } from "../kustomize/kustomization.js";
import { foldersAbove, isUnder, resolvePath } from "../paths.js";
import { failureProblem } from "../program.js";
import { rootNamedBy } from "../repositories.js";
import type { Scope, Source } from "../unit.js";
import { sourceIgnore } from "./source-ignore.js";
import { fluxSource, fluxSourcePin, fluxSourceRoot, kubeConfigOf } from "./source.js";
import { substitute, unparsableAt } from "./substitute.js";

/** With no kustomization, Flux takes every YAML file below, and each folder that has one as a unit. */
function generated(
  builder: Builder,
  folder: string,
  deployer: Manifest,
  paths: readonly string[],
): Kustomization {
  const { layout } = builder;
  const unitOf = (path: string): string =>
    foldersAbove(path).findLast(
      (above) => above !== folder && isUnder(folder, above) && layout.kustomizationIn(above),
    ) ?? path;
  const files = paths.filter((path) => /(\.ya?ml|\/Kustomization)$/.test(path));
  const resources = unique(files.map(unitOf)).filter(
    (path) =>
      layout.isFolder(path) || layout.manifests(path).length > 0 || layout.parsed.get(path)?.problems.length,
  );
  return sanitize(
    layout,
    folder,
    { resources: resources.map((path) => path.slice(folder ? folder.length + 1 : 0)) },
    placeOf(deployer, ["spec", "path"]),
  );
}

function edits({ layout }: Builder, folder: string, spec: Fields): Fields {
  const exists = (path: string): boolean => layout.isFolder(resolvePath(folder, path) ?? "/");
  const { labels, annotations } = recordAt(spec, "commonMetadata");
  return {
    namespace: spec.targetNamespace,
    namePrefix: spec.namePrefix,
    nameSuffix: spec.nameSuffix,
    patches: spec.patches,
    images: spec.images,
    components: textsAt(spec, "components").filter(
      (path) => spec.ignoreMissingComponents !== true || exists(path),
    ),
    labels: labels ? [{ pairs: labels }] : undefined,
    commonAnnotations: annotations,
  };
}

/** Flux then applies none of the Kustomization's objects. */
function refusal(folder: string, at: Place, error: string, revision: unknown): Problem {
  return failureProblem(folder, at, { reason: "refused", program: "Flux", error }, revision);
}

function substituted(scope: Scope, deployer: Manifest, built: Built): { built: Built; hidden: unknown } {
  const postBuild = valueAt(deployer.body, "spec", "postBuild");
  if (!postBuild) return { built, hidden: [] };
  const sources = listAt(postBuild, "substituteFrom").flatMap(
    (from) => scope.find(textAt(from, "kind"), deployer.namespace, textAt(from, "name")) ?? [],
  );
  const entries = sources.flatMap(({ kind, body }) =>
    Object.entries({ ...textMapAt(body, "data"), ...textMapAt(body, "stringData") }).map(([name, value]) => ({
      name,
      value,
      secret: kind === "Secret",
    })),
  );
  // A Secret's value would show in the report, so it stays a variable.
  const variables = new Map([
    ...entries.map(({ name, value, secret }) => [name, secret ? undefined : value] as const),
    ...Object.entries(textMapAt(postBuild, "substitute")),
  ]);
  const seesAll = sources.length === listAt(postBuild, "substituteFrom").length;
  if (seesAll && variables.size === 0 && textAt(postBuild, "substituteStrategy") !== "Always")
    return { built, hidden: [] };
  const inputs = [deployer, ...sources].flatMap(({ origin }) => [origin.path, ...(origin.inputs ?? [])]);
  const { kinds, dryRun } = scope.builder;
  if (
    dryRun &&
    built.objects.some((object) => directsDeployment(object) && JSON.stringify(object.body).includes("${"))
  )
    dryRun.noteIndirection();
  const results = built.objects.map((object) => ({
    object,
    result: substitute(object, variables, inputs),
  }));
  const problems = results
    .filter(({ object, result }) => !result && kinds.isOurs(object))
    .map(({ object }) =>
      notAnalysed(
        `${object.name} postBuild`,
        placeOf(object),
        { type: "substitution-breaks-yaml", name: object.name },
        [object.body, [...variables]],
      ),
    );
  for (const object of built.objects.some(kinds.isOurs) ? built.objects : []) {
    const keys = unparsableAt(object);
    if (!keys) continue;
    const cause = { type: "substitution-unparsable", kind: object.kind, name: object.name } as const;
    const key = `${textAt(deployer.body, "spec", "path") || "."} build`;
    problems.push(notAnalysed(key, placeOf(object, keys), cause, [object.name, keys]));
  }
  const used = JSON.stringify(built.objects.filter(kinds.isOurs).map(({ body }) => body));
  const unseen = /\$\{/.test(used)
    ? listAt(postBuild, "substituteFrom").filter(
        (from) => !sources.some(({ name }) => name === textAt(from, "name")),
      )
    : [];
  const hidden = [...unseen, ...entries.filter(({ name, secret }) => secret && used.includes(`\${${name}`))];
  return {
    hidden,
    built: {
      ...built,
      objects: results.map(({ object, result }) => result ?? object),
      problems: [...built.problems, ...problems],
    },
  };
}

/** A Flux Kustomization, or the root one that a FluxInstance stands for. */
export function fluxKustomization(scope: Scope, deployer: Manifest): Source {
  const { builder } = scope;
  const isInstance = deployer.kind === "FluxInstance";
  const spec = recordAt(deployer.body, "spec", ...(isInstance ? ["sync"] : []));
  const source = isInstance ? undefined : fluxSource(scope, deployer, spec.sourceRef);
  const root = isInstance ? rootNamedBy(builder, textAt(spec, "url")) : fluxSourceRoot(scope, source);
  const path =
    isInstance && !spec.path
      ? undefined
      : scope.localFolder(textAt(spec, "path"), textAt(spec, "sourceRef", "name") || "flux-system", root);
  const prunes = isInstance || spec.prune === true;
  const origin = isInstance ? [spec.url, spec.ref] : fluxSourcePin(spec.sourceRef, source);
  const common = {
    key: "",
    path,
    root,
    prunes,
    cascades: prunes,
    destination: kubeConfigOf(deployer),
    pinAt: placeOf(deployer, ["spec", isInstance ? "sync" : "sourceRef"]),
  };
  if (path === undefined) return { ...NOTHING_BUILT, ...common, pin: [origin, spec.path] };
  const { layout, kinds } = builder;
  const isIgnored = sourceIgnore(layout, textAt(source?.body, "spec", "ignore"), rootOf(path));
  const written = builder.read(path);
  const inFolder = written ? [] : layout.under(path).map((entry) => entry.path);
  const kept = inFolder.filter((file) => !isIgnored(file));
  const own = written ?? generated(builder, path, deployer, kept);
  const top = edited(
    own,
    sanitize(builder.layout, path, edits(builder, path, spec), placeOf(deployer, ["spec"])),
  );
  const { built, hidden } = substituted(
    scope,
    deployer,
    buildKustomization(builder, builder.follow(top), [
      deployer.origin.path,
      ...(deployer.origin.inputs ?? []),
    ]),
  );
  const files = built.files.filter((file) => file !== deployer.origin.path || isUnder(path, file));
  const deploysOurs = built.objects.some(kinds.isOurs);
  const listed = deploysOurs
    ? built.files.filter((file) => file !== deployer.origin.path && isIgnored(file))
    : [];
  const problems = listed
    .slice(0, 1)
    .map((file) =>
      refusal(
        path,
        placeOf(deployer, ["spec", "path"]),
        `${file} is needed, but the source ignores it`,
        listed,
      ),
    );
  const left = inFolder.filter((file) => layout.parsed.has(file) && isIgnored(file));
  // What is ignored is gone. Objects of ours stay in view as not deployed, and so hide the loss of any beside them.
  const gone = left.filter((file) => !builder.holdsOurs(file));
  const unsure = left.filter(
    (file) => builder.holdsOurs(file) && !(deploysOurs && layout.manifests(file).every(kinds.isOurs)),
  );
  return {
    ...built,
    ...common,
    files: [...files, ...gone],
    problems: [...built.problems, ...problems],
    pin: [origin, hidden, unsure],
    unreadValues: hidden,
    hasIncludes: listAt(source?.body, "spec", "include").length > 0,
  };
}
