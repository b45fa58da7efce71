import { hash } from "node:crypto";
import { placeOf } from "../../manifests/manifest.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { listAt, recordAt, textAt, textMapAt, textsAt, valueAt } from "../../model/values.js";
import { rootOf } from "../../tree/mounts.js";
import { isEditionOf } from "../deployers.js";
import { buildChart } from "../helm/render.js";
import { postRenderer } from "../kustomize/build.js";
import { sanitize } from "../kustomize/kustomization.js";
import { childPath, resolvePath } from "../paths.js";
import { chartAddress, remoteChart } from "../remote-chart.js";
import type { Scope, Source } from "../unit.js";
import { valuesFile } from "../values.js";
import { releaseValues } from "./release-values.js";
import { sourceIgnore } from "./source-ignore.js";
import { fluxSource, fluxSourcePin, fluxSourceRoot, kubeConfigOf } from "./source.js";

interface Chart {
  readonly name: string;
  readonly spec: unknown;
  /** The OCIRepository or HelmChart that names it, if the release does not. */
  readonly source?: Manifest;
  readonly digest?: string;
  readonly version: string;
  readonly versionAt: Place;
}

function releaseName({ body, name }: Manifest): string {
  const target = textAt(body, "spec", "targetNamespace");
  const full = textAt(body, "spec", "releaseName") || (target ? `${target}-${name}` : name);
  return full.length > 53 ? `${full.slice(0, 40)}-${hash("sha256", full).slice(0, 12)}` : full;
}

function chartOf(scope: Scope, release: Manifest): Chart {
  const reference = valueAt(release.body, "spec", "chartRef");
  const source = reference
    ? scope.find(
        textAt(reference, "kind"),
        textAt(reference, "namespace") || release.namespace,
        textAt(reference, "name"),
      )
    : undefined;
  if (reference && !source)
    return {
      name: textAt(reference, "name"),
      spec: undefined,
      version: "",
      versionAt: placeOf(release, ["spec", "chartRef"]),
    };
  if (source?.kind === "OCIRepository") {
    const key = valueAt(source.body, "spec", "ref", "semver") ? "semver" : "tag";
    return {
      name: "",
      spec: undefined,
      source,
      digest: textAt(source.body, "spec", "ref", "digest"),
      version: textAt(source.body, "spec", "ref", key),
      versionAt: placeOf(source, ["spec", "ref", key]),
    };
  }
  const keys = source ? ["spec"] : ["spec", "chart", "spec"];
  const spec = valueAt((source ?? release).body, ...keys);
  return {
    name: textAt(spec, "chart"),
    spec,
    source,
    version: textAt(spec, "version"),
    versionAt: placeOf(source ?? release, [...keys, "version"]),
  };
}

export function helmRelease(scope: Scope, release: Manifest): Source {
  const { builder } = scope;
  const { layout, kinds, settings } = builder;
  const chart = chartOf(scope, release);
  const sourceRef = valueAt(chart.spec, "sourceRef");
  const source = sourceRef ? fluxSource(scope, chart.source ?? release, sourceRef) : chart.source;
  const root = fluxSourceRoot(scope, source);
  const inSource = (file: string): string | undefined => resolvePath(root ?? scope.root, file);
  const folder =
    chart.spec && textAt(sourceRef, "kind") !== "HelmRepository" ? inSource(chart.name) : undefined;
  const path = folder !== undefined && layout.isFile(childPath(folder, "Chart.yaml")) ? folder : undefined;
  const common = {
    key: "",
    path,
    root,
    prunes: true,
    cascades: true,
    destination: kubeConfigOf(release),
    pinAt: placeOf(release, ["spec", chart.spec ? "chart" : "chartRef"]),
  };
  const { values, hidden, unseenValues } = releaseValues(scope, release);
  const patches = listAt(release.body, "spec", "postRenderers").map((renderer, index) =>
    sanitize(
      layout,
      "",
      recordAt(renderer, "kustomize"),
      placeOf(release, ["spec", "postRenderers", index, "kustomize"]),
    ),
  );
  const namespace = textAt(release.body, "spec", "targetNamespace") || release.namespace;
  const install = {
    name: releaseName(release),
    namespace: namespace || settings.kagent.namespace,
    isNamespaceAssumed: !namespace,
    values,
    unseenValues: path === undefined && valueAt(chart.spec, "valuesFiles") ? [""] : unseenValues,
    postRender: postRenderer(builder, patches),
    postRenderers: listAt(release.body, "spec", "postRenderers").map((renderer, index) => ({
      values: recordAt(renderer, "kustomize"),
      at: placeOf(release, ["spec", "postRenderers", index, "kustomize"]),
    })),
  };
  if (path !== undefined) {
    if (valueAt(release.body, "spec", "valuesFrom")) builder.dryRun?.noteIndirection();
    const files = textsAt(chart.spec, "valuesFiles").flatMap((file) => valuesFile(layout, inSource(file)));
    const built = buildChart(builder, {
      ...install,
      folder: path,
      knownValues: hidden.length > 0 ? "some" : "all",
      defaults: files.length > 0 ? files : undefined,
    });
    return {
      ...built,
      ...common,
      unreadValues: hidden,
      pin: [
        fluxSourcePin(sourceRef, source),
        // A chart is rendered from all of its files.
        layout
          .under(path)
          .map((entry) => entry.path)
          .filter(sourceIgnore(layout, textAt(source?.body, "spec", "ignore"), rootOf(path))),
        hidden,
        textsAt(chart.spec, "valuesFiles").filter((file) => !layout.isFile(inSource(file) ?? "")),
      ],
    };
  }
  const url = textAt(source?.body, "spec", "url");
  const address = chartAddress(url, chart.name);
  // In git, a chart's version is the commit's.
  const gitRef = source?.kind === "GitRepository" ? textMapAt(source.body, "spec", "ref") : {};
  const { digest, versionAt } = chart;
  const version = isEditionOf(kinds.chartName, address.chart)
    ? chart.version
    : [chart.version, digest, ...Object.values(gitRef)].filter(Boolean).join("@");
  const unseen = [
    ...hidden,
    ...textsAt(chart.spec, "valuesFiles"),
    ...(url ? [] : [textAt(sourceRef, "name")]),
  ];
  const built = remoteChart(
    kinds,
    address,
    { ...install, version, versionAt },
    { at: placeOf(release, []), written: recordAt(release.written ?? release.body), hidden: unseen },
  );
  // A digest beats the tag, and which version it is cannot be known offline.
  const pinAt = digest && source ? placeOf(source, ["spec", "ref", "digest"]) : common.pinAt;
  const pin = [address, digest || undefined, gitRef, unseen];
  const pinWithoutSource =
    address.repository === kinds.chartRepository && !digest
      ? [chartAddress("", address.chart), undefined, {}, [...unseen, textAt(sourceRef, "name")]]
      : undefined;
  return { ...built, ...common, pinAt, pin, pinWithoutSource, unreadValues: hidden };
}
