import { basename, dirname } from "node:path/posix";
import { manifestOf } from "../manifests/manifest.js";
import { unique } from "../model/collections.js";
import { fingerprint } from "../model/hash.js";
import type { Manifest } from "../model/manifest.js";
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

/** Where a release is declared. `hidden` is what decides its output and cannot or may not be shown. */
interface Declaration {
  readonly at: Place;
  readonly written?: Fields;
  readonly hidden?: readonly unknown[];
}

/** The one object that stands for a release of a chart that we do not fetch. It holds all that decides the output. */
export function releaseObject(
  address: ChartAddress,
  { name, namespace, version, versionAt, values, postRenderers = [] }: ChartRelease,
  { at, written = {}, hidden = [] }: Declaration,
): Manifest {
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
  return { ...object, written };
}

/** A release of the wanted chart is a `ChartRelease`, and any other is an object. */
export function remoteChart(
  { chartName }: ReviewedKinds,
  address: ChartAddress,
  release: ChartRelease,
  declaration: Declaration,
): Built {
  if (!isEditionOf(chartName, address.chart))
    return { ...NOTHING_BUILT, objects: [releaseObject(address, release, declaration)] };
  // Another edition's version numbers say nothing of the wanted chart's.
  const version = address.chart === chartName ? release.version : `enterprise ${release.version}`.trim();
  return { ...NOTHING_BUILT, releases: [{ ...release, version }] };
}
