import { basename } from "node:path/posix";
import { hash } from "node:crypto";
import { placeOf } from "../../manifests/manifest.js";
import { parseYaml } from "../../manifests/parse.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { listAt, recordAt, textAt, textsAt, valueAt } from "../../model/values.js";
import { NOTHING_BUILT } from "../built.js";
import type { ValuesSource } from "../deployment.js";
import { buildChart } from "../helm/render.js";
import { postRenderer } from "../kustomize/build.js";
import { sanitize } from "../kustomize/kustomization.js";
import { childPath, resolvePath } from "../paths.js";
import type { Scope, Source } from "../unit.js";
import { setValue, valuesFile } from "../values.js";
import { fluxSourcePin } from "./kustomization.js";

interface Chart {
  readonly name: string;
  readonly spec: unknown;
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
      name: textAt(source.body, "spec", "url"),
      spec: undefined,
      version: textAt(source.body, "spec", "ref", key),
      versionAt: placeOf(source, ["spec", "ref", key]),
    };
  }
  const keys = source ? ["spec"] : ["spec", "chart", "spec"];
  const spec = valueAt((source ?? release).body, ...keys);
  return {
    name: textAt(spec, "chart"),
    spec,
    version: textAt(spec, "version"),
    versionAt: placeOf(source ?? release, [...keys, "version"]),
  };
}

/** `hidden` are the sources that we cannot or may not read: unseen ones, and Secrets. */
function valuesOf(scope: Scope, release: Manifest): { values: ValuesSource[]; hidden: unknown[] } {
  const from = listAt(release.body, "spec", "valuesFrom").map((entry) => {
    const object = scope.find(textAt(entry, "kind"), release.namespace, textAt(entry, "name"));
    const keys = ["data", textAt(entry, "valuesKey") || "values.yaml"];
    return {
      entry,
      object,
      text: textAt(object?.body, ...keys),
      at: object?.kind === "ConfigMap" ? placeOf(object, keys) : undefined,
      target: textAt(entry, "targetPath"),
    };
  });
  const whole = from.flatMap(({ text, at, target }) =>
    at && !target ? [{ values: recordAt(parseYaml(text).documents[0]?.value), at }] : [],
  );
  const values = [
    ...whole,
    { values: recordAt(release.body, "spec", "values"), at: placeOf(release, ["spec", "values"]) },
  ];
  for (const { entry, text, at, target } of from)
    if (at && target) values.push(setValue(values, target, text, valueAt(entry, "literal") === true, at));
  return {
    values,
    hidden: from
      .filter(({ at }) => !at)
      .map(({ entry, object, target }) =>
        target ? target : [entry, object?.body.data, object?.body.stringData],
      ),
  };
}

export function helmRelease(scope: Scope, release: Manifest): Source {
  const { builder } = scope;
  const { layout, kinds, settings } = builder;
  const chart = chartOf(scope, release);
  const sourceRef = valueAt(chart.spec, "sourceRef");
  const folder =
    chart.spec && textAt(sourceRef, "kind") !== "HelmRepository" ? resolvePath("", chart.name) : undefined;
  const path = folder !== undefined && layout.isFile(childPath(folder, "Chart.yaml")) ? folder : undefined;
  const common = {
    key: "",
    path,
    prunes: true,
    cascades: true,
    pinAt: placeOf(release, ["spec", chart.spec ? "chart" : "chartRef"]),
  };
  const { values, hidden } = valuesOf(scope, release);
  const patches = listAt(release.body, "spec", "postRenderers").map((renderer, index) =>
    sanitize(
      layout,
      "",
      recordAt(renderer, "kustomize"),
      placeOf(release, ["spec", "postRenderers", index, "kustomize"]),
    ),
  );
  const namespace =
    textAt(release.body, "spec", "targetNamespace") || release.namespace || settings.kagent.namespace;
  const install = {
    name: releaseName(release),
    namespace,
    values,
    postRender: postRenderer(builder, patches),
  };
  if (path !== undefined) {
    if (valueAt(release.body, "spec", "valuesFrom")) builder.dryRun?.noteIndirection();
    const files = textsAt(chart.spec, "valuesFiles").flatMap((file) =>
      valuesFile(layout, resolvePath("", file)),
    );
    const built = buildChart(builder, {
      ...install,
      folder: path,
      defaults: files.length > 0 ? files : undefined,
    });
    return {
      ...built,
      ...common,
      pin: [
        fluxSourcePin(scope, release, sourceRef),
        hidden,
        textsAt(chart.spec, "valuesFiles").filter((file) => !layout.isFile(resolvePath("", file) ?? "")),
      ],
    };
  }
  const repository = textAt(
    scope.find(
      textAt(sourceRef, "kind"),
      textAt(sourceRef, "namespace") || release.namespace,
      textAt(sourceRef, "name"),
    )?.body,
    "spec",
    "url",
  );
  const releases =
    basename(chart.name) === kinds.chartName
      ? [{ ...install, version: chart.version, versionAt: chart.versionAt }]
      : [];
  return { ...NOTHING_BUILT, ...common, releases, pin: [chart.name, repository, hidden] };
}
