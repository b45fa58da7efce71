import type { Manifest } from "../../model/manifest.js";
import type { Place } from "../../model/problem.js";
import { textAt, type Fields } from "../../model/values.js";
import type { ChartRelease } from "../deployment.js";
import { chartAddress, releaseObject } from "../remote-chart.js";

/** The object that stands for a chart which a kustomization or an umbrella chart fetches. `entry` names it. */
export function remoteRelease(
  entry: unknown,
  at: Place,
  install: Pick<ChartRelease, "name" | "namespace" | "values">,
  more: Fields = {},
): Manifest {
  const address = chartAddress(textAt(entry, "repository") || textAt(entry, "repo"), textAt(entry, "name"));
  const postRenderers = Object.keys(more).length > 0 ? [{ values: more, at }] : [];
  return releaseObject(
    address,
    { ...install, version: textAt(entry, "version"), versionAt: at, postRenderers },
    { at },
  );
}
