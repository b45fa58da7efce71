import { unique } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import type { Labels } from "../model/network.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import { recordAt, textAt, textMapAt, valueAt } from "../model/values.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { isClusterKind, RELEASE_GROUP, WORKLOAD_KINDS } from "./kinds.js";

/** The kinds that run a server under a Service of about their name, without naming an image. */
const SERVING_KINDS = ["Gateway", "HelmRelease", "InferenceService", "MCPRemoteProxy", "VirtualMCPServer"];
const RELEASE_LABELS = [
  "app.kubernetes.io/instance",
  "app.kubernetes.io/name",
  "app",
  "release",
  "gateway.networking.k8s.io/gateway-name",
];
/** A Service's name is at most 63 characters. */
const MOST_WORDS = 32;

/** The names that the Services of a chart's release, a Gateway or an operator's object are made from. */
export function servingNames(object: Manifest): string[] {
  const { kind, group, name, body } = object;
  if (kind === "HelmRelease" && group !== RELEASE_GROUP) return [];
  if (kind === "HelmRelease") {
    const values = recordAt(body, "spec", "values");
    const overrides = [values, ...Object.values(values)].map((each) => textAt(each, "fullnameOverride"));
    return [name, textAt(body, "spec", "chart"), ...overrides].filter(Boolean);
  }
  const isOperated =
    group.includes(".") && !group.endsWith("kagent.dev") && valueAt(body, "spec", "image") !== undefined;
  return SERVING_KINDS.includes(kind) || isOperated || group === "serving.knative.dev" ? [name] : [];
}

const BY_SERVING_NAME: Index = (object) => {
  if (isClusterKind(object)) return NO_KEYS;
  return servingNames(object).map((name) => `${object.namespace}/${name}`);
};

/** Each run of whole words in a name, longest first: `mcp-grafana-proxy` is made from `grafana`. */
export function wordRuns(name: string): string[][] {
  const words = name.split("-").slice(0, MOST_WORDS);
  return words.map((_word, short) =>
    Array.from({ length: short + 1 }, (_run, start) =>
      words.slice(start, start + words.length - short).join("-"),
    ),
  );
}

/** What makes a Service, or its pods, where the repository does not hold them. It goes by name, as charts and operators do. */
export function makersOf(cluster: Cluster, service: Subject): readonly ClusterObject[] {
  const { namespace, name } = partsOf(service);
  const object = cluster.objects.get(service);
  const selector = textMapAt(object?.body, "spec", "selector");
  const labelled = RELEASE_LABELS.flatMap((label) => selector[label] ?? []);
  for (const names of [labelled, ...wordRuns(name)]) {
    const found = unique(names.flatMap((each) => cluster.find(BY_SERVING_NAME, `${namespace}/${each}`)));
    if (found.length > 0) return found;
  }
  return object
    ? []
    : WORKLOAD_KINDS.flatMap((kind) => cluster.objects.get(subjectOf({ kind, namespace, name })) ?? []);
}

/** The labels that charts and operators usually give the pods that they make. */
export function servingLabels(object: Manifest): Labels | undefined {
  const [name, chart = name] = servingNames(object);
  if (name === undefined || chart === undefined) return undefined;
  return object.kind === "Gateway"
    ? { "gateway.networking.k8s.io/gateway-name": name }
    : { "app.kubernetes.io/instance": name, "app.kubernetes.io/name": chart };
}
