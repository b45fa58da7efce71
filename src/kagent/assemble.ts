import type { Environment, ReviewedKinds } from "../deploy/deployment.js";
import { mergeValues } from "../deploy/values.js";
import type { Manifest } from "../manifests/manifest.js";
import type { Problem } from "../model/problem.js";
import { listAt, textAt, valueAt } from "../model/values.js";
import type { Settings } from "../settings/settings.js";
import { install } from "./v0/chart/install.js";
import {
  clusterObject,
  indexCluster,
  subjectOfManifest,
  type Cluster,
  type ClusterObject,
} from "./cluster.js";
import {
  isKagent,
  isReadable,
  KAGENT_GROUP,
  matters,
  mayHoldKagent,
  READABLE_KINDS,
  WORKLOAD_KINDS,
} from "./kinds.js";
import { dataOf } from "../cluster/secrets.js";
import { podIdentity } from "./workload.js";
import { nameOf } from "../model/subject.js";

function bearsOn(object: Manifest, words: ReadonlySet<string>): boolean {
  const { kind, name, namespace, body } = object;
  if (kind.endsWith("RoleBinding"))
    return listAt(body, "subjects").some(
      (subject) =>
        textAt(subject, "kind") === "Group" || words.has(textAt(subject, "name").split(":").at(-1) ?? ""),
    );
  // A policy names no pod, and its namespace may yet be filled in.
  if (kind === "NetworkPolicy")
    return namespace === "" || words.has(namespace) || JSON.stringify(body).includes("kagent");
  return words.has(name) || words.has(nameOf(dataOf(object)?.subject ?? ""));
}

export const KAGENT_INTEREST: ReviewedKinds = {
  isOurs: isKagent,
  matters,
  bearsOn,
  essenceOf: (object) =>
    WORKLOAD_KINDS.includes(object.kind) ? [object.namespace, podIdentity(object)] : object,
  mayHoldOurs: mayHoldKagent,
  ourKinds: READABLE_KINDS,
  subjectOf: subjectOfManifest,
  chartName: "kagent",
  apiVersions: ["v1alpha1", "v1alpha2"].flatMap((version) =>
    ["", ...READABLE_KINDS.map((kind) => `/${kind}`)].map((kind) => `${KAGENT_GROUP}/${version}${kind}`),
  ),
};

/** With none of these a manifest cannot stand alone, so it is meant to be laid over the chart's object. */
const ESSENTIALS = [
  ["byo"],
  ["declarative", "systemMessage"],
  ["declarative", "systemMessageFrom"],
  ["url"],
  ["model"],
];

function laidOver(own: Manifest, chart: ReadonlyMap<string, Manifest>): Manifest {
  const partial =
    isReadable(own) && ESSENTIALS.every((keys) => valueAt(own.body, "spec", ...keys) === undefined);
  const under = partial ? chart.get(subjectOfManifest(own)) : undefined;
  return under ? { ...own, body: mergeValues(under.body, { ...own.body, spec: own.body.spec ?? {} }) } : own;
}

/** The cluster that an environment makes. A manifest beats saved `kubectl` output, and that beats an assumed chart. */
export function assemble(
  environment: Environment,
  snapshot: readonly Manifest[],
  settings: Settings,
): { cluster: Cluster; problems: Problem[] } {
  const installation = install(environment.release, settings);
  const reviewed = !installation.assumed && !environment.isLayer;
  const bySubject = new Map(installation.objects.map((object) => [subjectOfManifest(object), object]));
  const as = (provenance: ClusterObject["provenance"], objects: readonly Manifest[]): ClusterObject[] =>
    objects.map((object) => clusterObject(laidOver(object, bySubject), provenance));
  const chart = installation.objects.map((object) =>
    clusterObject(object, reviewed ? "chart" : installation.assumed ? "assumed" : "neighbour"),
  );
  const saved = snapshot.map((object) => clusterObject(object, "snapshot"));
  const own = [
    ...as(reviewed ? "manifest" : "neighbour", installation.extraObjects),
    ...as("neighbour", environment.context),
    ...as("manifest", environment.objects),
  ];
  const cluster = indexCluster(
    installation.assumed ? [...chart, ...saved, ...own] : [...saved, ...chart, ...own],
    installation,
  );
  return { cluster, problems: [...environment.problems, ...(reviewed ? installation.problems : [])] };
}
