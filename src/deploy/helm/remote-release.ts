import { manifestOf } from "../../manifests/manifest.js";
import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { textAt, type Fields } from "../../model/values.js";
import type { ChartRelease } from "../deployment.js";
import { mergeSources } from "../values.js";

/** The object that stands for a chart which a kustomization or an umbrella chart fetches. `entry` names it. */
export function remoteRelease(
  entry: unknown,
  at: Place,
  install: Pick<ChartRelease, "name" | "namespace" | "values">,
  more: Fields = {},
): Manifest {
  const body = {
    apiVersion: "helm.sh/v3",
    kind: "HelmRelease",
    metadata: { name: install.name, namespace: install.namespace },
    spec: {
      chart: textAt(entry, "name"),
      repository: textAt(entry, "repository") || textAt(entry, "repo"),
      version: textAt(entry, "version"),
      values: mergeSources(install.values),
      ...more,
    },
  };
  const inputs = install.values.flatMap((source) => [source.at.path, ...(source.at.inputs ?? [])]);
  return { ...manifestOf(body, { ...at, inputs }), written: {} };
}
