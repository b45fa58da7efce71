import { basename, dirname } from "node:path/posix";
import { manifestOf } from "../manifests/manifest.js";
import { unique } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import type { Place } from "../model/problem.js";
import { isRecord, type Fields } from "../model/values.js";
import { NOTHING_BUILT, type Built } from "./built.js";
import { isEditionOf, sameRepository } from "./deployers.js";
import type { ChartRelease, ReviewedKinds } from "./deployment.js";
import { resolvePath } from "./paths.js";
import { mergeSources } from "./values.js";

/** Where a chart comes from, in one spelling. */
export interface ChartAddress {
  readonly chart: string;
  readonly repository: string;
}

/** `chart` is a name or a path. Without one, the URL ends in the chart's name. */
export function chartAddress(url: string, chart: string): ChartAddress {
  const full = [sameRepository(url), resolvePath("", chart) ?? chart].filter(Boolean).join("/");
  const name = basename(full);
  let repository = full;
  while (name && repository.includes("/") && basename(repository) === name) repository = dirname(repository);
  return { chart: name, repository: repository === name ? "" : repository };
}

const HOLDS_SECRETS = /secrets?(data|env|values)?$|^stringData$|credentials$/i;
const NAMES_A_SECRET = /^(name|key|namespace|kind)$|(name|ref|existingSecret)$/i;

/** Values are shown in the report, and those that a chart puts in a Secret must not be. */
function withSecretsHashed(value: unknown, key = "", isSecret = false): unknown {
  if (Array.isArray(value)) return value.map((item) => withSecretsHashed(item, key, isSecret));
  if (isRecord(value)) {
    const inSecret = isSecret || HOLDS_SECRETS.test(key) || value.kind === "Secret";
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, withSecretsHashed(item, name, inSecret)]),
    );
  }
  const isText = typeof value === "string" || typeof value === "number";
  return isSecret && isText && !NAMES_A_SECRET.test(key) ? fingerprint(value) : value;
}

/**
 * What a release of a chart that is not in the repository yields. The wanted chart's is a `ChartRelease`. Any other
 * is one object that holds all that decides its output. `hidden` is what decides it and cannot or may not be shown.
 */
export function remoteChart(
  kinds: ReviewedKinds,
  address: ChartAddress,
  release: ChartRelease,
  { at, written = {}, hidden = [] }: { at: Place; written?: Fields; hidden?: readonly unknown[] },
): Built {
  const { name, namespace, version, versionAt, values, postRenderers = [] } = release;
  if (address.chart === kinds.chartName) return { ...NOTHING_BUILT, releases: [release] };
  // Another edition's version numbers say nothing of the wanted chart's.
  if (isEditionOf(kinds.chartName, address.chart))
    return { ...NOTHING_BUILT, releases: [{ ...release, version: `enterprise ${version}`.trim() }] };
  const spec = {
    ...address,
    version,
    values: withSecretsHashed(mergeSources(values)),
    postRenderers: postRenderers.map((each) => fingerprint(each.values)),
    valuesFrom: hidden.map((each) => fingerprint(each)),
  };
  const places = [...values.map((each) => each.at).reverse(), versionAt, at];
  const inputs = unique(places.flatMap((place) => [place.path, ...(place.inputs ?? [])]));
  const object = manifestOf(
    { apiVersion: "helm.sh/v3", kind: "HelmRelease", metadata: { name, namespace }, spec },
    { path: at.path, document: at.document, keys: at.keys, inputs },
  );
  return { ...NOTHING_BUILT, objects: [{ ...object, written }] };
}
