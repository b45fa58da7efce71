import { compareText } from "../model/collections.js";
import type { KeyPath } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import type { Labels } from "../model/network.js";
import { textMapAt, valueAt } from "../model/values.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { selects } from "./selectors.js";

/** Where a workload of any kind writes its pod. */
export function podKeys({ kind, body }: Manifest): KeyPath | undefined {
  if (kind === "Pod") return [];
  const isFinite = kind === "Job" || kind === "CronJob";
  return !isFinite && valueAt(body, "spec", "template", "spec", "containers")
    ? ["spec", "template"]
    : undefined;
}

export function podLabelsOf(object: Manifest): Labels {
  const keys = podKeys(object);
  return keys ? textMapAt(object.body, ...keys, "metadata", "labels") : {};
}

export function labelKeys(namespace: string, labels: Labels): string[] {
  return Object.entries(labels).map(([key, value]) => `${namespace} ${key}=${value}`);
}

const BY_POD_LABEL: Index = (object) =>
  podKeys(object) ? labelKeys(object.namespace, podLabelsOf(object)) : NO_KEYS;

/** The workloads in the repository that answer for a Service. */
export function selectedBy(cluster: Cluster, { namespace, body }: ClusterObject): ClusterObject[] {
  const matchLabels = textMapAt(body, "spec", "selector");
  const [fewest = []] = labelKeys(namespace, matchLabels)
    .map((key) => cluster.find(BY_POD_LABEL, key))
    .sort((a, b) => a.length - b.length);
  return fewest
    .filter((object) => selects({ matchLabels }, podLabelsOf(object)))
    .sort((a, b) => compareText(a.kind, b.kind));
}

const BY_SELECTOR: Index = ({ kind, namespace, body }) =>
  kind === "Service" ? labelKeys(namespace, textMapAt(body, "spec", "selector")).slice(0, 1) : NO_KEYS;

/** The Services that a workload answers for. */
export function servicesOf(cluster: Cluster, workload: Manifest): ClusterObject[] {
  const labels = podLabelsOf(workload);
  return labelKeys(workload.namespace, labels)
    .flatMap((key) => cluster.find(BY_SELECTOR, key))
    .filter(({ body }) => selects({ matchLabels: textMapAt(body, "spec", "selector") }, labels));
}
