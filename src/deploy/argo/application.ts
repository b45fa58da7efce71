import { hasManifestExtension } from "../../manifests/files.js";
import { placeOf } from "../../manifests/manifest.js";
import { fingerprint } from "../../model/hash.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import { recordAt, textAt, textsAt, valueAt, type Fields } from "../../model/values.js";
import { nameMatcher } from "../../settings/patterns.js";
import type { Builder } from "../builder.js";
import {
  builtFromFiles,
  contentOf,
  notAnalysed,
  NOTHING_BUILT,
  withDefaultNamespace,
  type Built,
} from "../built.js";
import { sameRepository, sourceKeys } from "../deployers.js";
import { buildChart } from "../helm/render.js";
import { buildKustomization } from "../kustomize/build.js";
import { edited, sanitize } from "../kustomize/kustomization.js";
import { childPath, folderOf } from "../paths.js";
import { chartAddress, remoteChart } from "../remote-chart.js";
import { rootNamedBy } from "../repositories.js";
import type { Scope, Source } from "../unit.js";
import { mergeValues } from "../values.js";
import { withBuildVariables } from "./build-variables.js";
import { helmValues } from "./helm-values.js";
import type { Part } from "./part.js";
import { mapText, withoutZeros } from "./template.js";

const IN_CLUSTER = /^(|in-cluster|https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?)$/;
const SKIP = "+argocd:skip-file-rendering";
/** The `kustomize` options that are written just as a kustomization has them. */
const AS_IN_KUSTOMIZATION = [
  "namespace",
  "namePrefix",
  "nameSuffix",
  "patches",
  "components",
  "commonLabels",
  "commonAnnotations",
  "replicas",
];

function directory(builder: Builder, { source }: Part, folder: string): Built {
  const { layout } = builder;
  const [include, exclude] = [
    textAt(source, "directory", "include") || "*",
    textAt(source, "directory", "exclude"),
  ];
  const [included, excluded] = [nameMatcher([include]), nameMatcher(exclude ? [exclude] : [])];
  const recurses = valueAt(source, "directory", "recurse") === true;
  const chosen = (path: string): boolean =>
    (recurses || folderOf(path) === folder) &&
    included(path.slice(folder ? folder.length + 1 : 0)) &&
    !excluded(path.slice(folder ? folder.length + 1 : 0));
  const paths = layout
    .under(folder)
    .map(({ path }) => path)
    .filter(chosen);
  const readsAll = valueAt(source, "directory", "disableExtensionFilter") === true;
  const manifests = paths.filter((path) => readsAll || hasManifestExtension(path));
  const texts = layout.texts(manifests);
  // Argo CD passes over a file that holds no objects.
  const isRead = (path: string, text: string): boolean =>
    !text.includes(SKIP) && (hasManifestExtension(path) || /\bkind["']?\s*:/.test(text));
  const built = builtFromFiles(
    builder,
    manifests.filter((path, index) => isRead(path, texts[index] ?? "")),
  );
  const jsonnet = paths.filter(
    (path) => path.endsWith(".jsonnet") && builder.kinds.mayHoldOurs(layout.texts([path]).join("")),
  );
  const problems = jsonnet.map((path) =>
    notAnalysed(
      path,
      { path, document: 0, keys: [], line: 1 },
      { type: "jsonnet-not-run" },
      contentOf(builder, [path]),
    ),
  );
  return { ...built, problems };
}

function kustomized(builder: Builder, part: Part, folder: string): Built | undefined {
  const { application, keys, source } = part;
  const own = builder.read(folder);
  if (!own) return undefined;
  const written = recordAt(source, "kustomize");
  const filled = [
    "images",
    "commonLabels",
    ...(written.commonAnnotationsEnvsubst ? ["commonAnnotations"] : []),
  ];
  const options = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [
      key,
      filled.includes(key) ? mapText(value, (text) => withBuildVariables(part, text)) : value,
    ]),
  );
  const images = textsAt(options, "images").map((image) => {
    const [, name, newName, newTag, digest] =
      /^(?:([^=]+)=)?(.*?)(?::([\w.-]+))?(?:@(.+))?$/s.exec(image) ?? [];
    return { name: name ?? newName, newName, newTag, digest };
  });
  const edit = { ...Object.fromEntries(AS_IN_KUSTOMIZATION.map((key) => [key, options[key]])), images };
  const top = edited(
    own,
    sanitize(builder.layout, folder, edit, placeOf(application, [...keys, "kustomize"])),
  );
  return buildKustomization(builder, builder.follow(top), [
    application.origin.path,
    ...(application.origin.inputs ?? []),
  ]);
}

function plugin(builder: Builder, { application, keys, source }: Part, folder: string, plain: Built): Built {
  const files = builder.layout.under(folder).map(({ path }) => path);
  if (
    !plain.objects.some((object) => builder.kinds.isOurs(object)) &&
    !files.some((path) => builder.holdsOurs(path))
  )
    return plain;
  const problem = notAnalysed(
    `${application.name} plugin`,
    placeOf(application, [...keys, "plugin"]),
    { type: "argo-plugin-not-run", application: application.name },
    [source.plugin, contentOf(builder, files)],
  );
  return { ...plain, problems: [...plain.problems, problem] };
}

/** An edit of what we cannot follow may patch any object. As a field of each, it shows on those that agents reach. */
function withUnread({ kinds }: Builder, { unread }: Part, built: Built): Built {
  if (unread.length === 0) return built;
  const applicationSetTemplate = fingerprint(unread);
  const objects = built.objects.map((object) =>
    kinds.isOurs(object) ? object : { ...object, body: { ...object.body, applicationSetTemplate } },
  );
  return { ...built, objects };
}

/** A block of zero values does not choose the tool. */
function normalised({ helm, kustomize, directory, ...source }: Fields): Fields {
  return { ...source, ...withoutZeros({ helm, kustomize, directory }) };
}

function buildPart(scope: Scope, written: Part): Pick<Source, "path" | "pin" | "unreadValues"> & Built {
  const { builder } = scope;
  const { layout, kinds } = builder;
  const { application, keys } = written;
  const [url, chart, writtenPath] = [
    textAt(written.source, "repoURL"),
    textAt(written.source, "chart"),
    textAt(written.source, "path"),
  ];
  const path =
    chart || !writtenPath || url.startsWith("oci://")
      ? undefined
      : scope.localFolder(writtenPath, sameRepository(url), rootNamedBy(builder, url));
  const overrides =
    path === undefined
      ? []
      : [".argocd-source.yaml", `.argocd-source-${application.name}.yaml`].map(
          (name) => layout.fields(childPath(path, name)) ?? {},
        );
  const part = { ...written, source: overrides.reduce(mergeValues, normalised(written.source)) };
  const { source } = part;
  const { values, hidden: hiddenFiles } = helmValues(builder, part, path);
  const hidden = [...hiddenFiles, ...part.unread];
  const namespace = textAt(source, "helm", "namespace") || part.namespace;
  const install = {
    name: textAt(source, "helm", "releaseName") || application.name,
    namespace: namespace || builder.settings.kagent.namespace,
    isNamespaceAssumed: !namespace,
    values,
    unseenValues: hidden.length > 0 || source.plugin ? [""] : [],
  };
  const revision = textAt(written.source, "targetRevision");
  if (path === undefined) {
    const address = chartAddress(url, chart || writtenPath);
    const isLent = textsAt(source, "helm", "valueFiles").some((file) => file.startsWith("$"));
    const release = {
      ...install,
      version: revision,
      versionAt: placeOf(application, [...keys, "targetRevision"]),
    };
    const unseen = [...hidden, ...(isLent ? part.lenders.values() : [])];
    return {
      ...(chart || url.startsWith("oci://") || (writtenPath && written.source.helm)
        ? remoteChart(kinds, address, release, { at: placeOf(application, keys), hidden: unseen })
        : NOTHING_BUILT),
      files: values.map(({ at }) => at.path).filter((file) => file !== application.origin.path),
      pin: [address, hidden],
      unreadValues: hidden,
    };
  }
  const isChart = layout.isFile(childPath(path, "Chart.yaml"));
  const rendered = (): Built | undefined =>
    isChart
      ? buildChart(builder, {
          ...install,
          folder: path,
          knownValues: hidden.length > 0 || source.plugin ? "some" : "all",
        })
      : undefined;
  const built =
    (source.directory
      ? undefined
      : source.helm
        ? rendered()
        : (kustomized(builder, part, path) ?? rendered())) ?? directory(builder, part, path);
  return {
    ...withUnread(builder, part, source.plugin ? plugin(builder, part, path, built) : built),
    path,
    pin: [sameRepository(url), revision || "HEAD", hidden],
    unreadValues: hidden,
  };
}

function chartOf(source: Fields): string {
  const [url, named] = [textAt(source, "repoURL"), textAt(source, "chart") || textAt(source, "path")];
  return textAt(source, "chart") || url.startsWith("oci://") ? chartAddress(url, named).chart : named;
}

export function applicationSources(
  scope: Scope,
  application: Manifest,
  unread: readonly unknown[] = [],
): Source[] {
  const { body } = application;
  const destination =
    textAt(body, "spec", "destination", "name") || textAt(body, "spec", "destination", "server");
  const namespace = textAt(body, "spec", "destination", "namespace");
  const automated = recordAt(body, "spec", "syncPolicy", "automated");
  const all = sourceKeys(body);
  // A source that only lends its files decides the values of the others.
  const lenders = new Map(
    all
      .map((keys) => recordAt(body, ...keys))
      .filter(({ ref }) => ref)
      .map((source) => [
        textAt(source, "ref"),
        [sameRepository(textAt(source, "repoURL")), textAt(source, "targetRevision") || "HEAD"],
      ]),
  );
  const rootAt = (keys: KeyPath): string | undefined =>
    rootNamedBy(scope.builder, textAt(body, ...keys, "repoURL"));
  const lending = all.filter((keys) => textAt(body, ...keys, "ref"));
  const lenderRoots = new Map(
    lending.map((keys) => [textAt(body, ...keys, "ref"), rootAt(keys) ?? scope.root]),
  );
  const lentBy = lending.flatMap((keys) => rootAt(keys) ?? []);
  const sources = all.map((keys, index): Source => {
    const { pin, path, ...built } = buildPart(scope, {
      application,
      keys,
      source: recordAt(body, ...keys),
      namespace,
      lenders,
      lenderRoots,
      unread,
    });
    return {
      ...withDefaultNamespace(built, namespace),
      key:
        all.length > 1
          ? (path === undefined ? chartOf(recordAt(body, ...keys)) : textAt(body, ...keys, "path")) ||
            String(index)
          : "",
      path,
      root: rootAt(keys),
      lentBy,
      pin: [pin, built.releases.length + built.templates.length > 0 ? [...lenders.values()] : []],
      pinAt: placeOf(application, [...keys, "repoURL"]),
      destination: IN_CLUSTER.test(destination) ? undefined : destination.replace(/^https?:\/\/|\/$/g, ""),
      prunes: automated.prune === true && automated.enabled !== false,
      cascades: textsAt(body, "metadata", "finalizers").some((name) =>
        name.startsWith("resources-finalizer.argocd.argoproj.io"),
      ),
    };
  });
  // Where two sources give one object, the last wins.
  const { subjectOf } = scope.builder.kinds;
  return sources.map((source, index) => {
    const later = new Set(sources.slice(index + 1).flatMap(({ objects }) => objects.map(subjectOf)));
    return later.size > 0
      ? { ...source, objects: source.objects.filter((object) => !later.has(subjectOf(object))) }
      : source;
  });
}
