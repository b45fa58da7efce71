import { placeOf } from "../manifests/manifest.js";
import { compareText } from "../model/collections.js";
import type { KeyPath } from "../model/location.js";
import type { Manifest } from "../model/manifest.js";
import type { Labels } from "../model/network.js";
import type { Place } from "../model/problem.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { textAt, textMapAt, valueAt } from "../model/values.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { isClusterKind, WORKLOAD_KINDS } from "./kinds.js";
import { selects } from "./selectors.js";

export interface CloudIdentity {
  readonly name: string;
  readonly value: string;
  readonly at: Place;
}

/** Who a pod is: to NetworkPolicies, to RBAC and to the cloud. */
export interface Workload {
  readonly namespace: string;
  readonly labels: () => Labels;
  readonly account: Subject;
  /** Where the ServiceAccount is named. Undefined for one that is generated or left to default. */
  readonly accountAt?: Place;
  readonly cloudIdentity: readonly CloudIdentity[];
}

const CLOUD_IDENTITY =
  /^([\w.-]+\.)?(amazonaws\.com|iam\.gke\.io|azure\.workload\.identity|alibabacloud\.com)\//;
const ACCOUNT_KEYS: KeyPath = ["spec", "template", "spec", "serviceAccountName"];
const LABEL_KEYS: KeyPath = ["spec", "template", "metadata", "labels"];

export function isCloudIdentity(annotation: string): boolean {
  return CLOUD_IDENTITY.test(annotation);
}

export function cloudIdentityOf(object: ClusterObject | undefined): CloudIdentity[] {
  if (!object || !valueAt(object.body, "metadata", "annotations")) return [];
  return Object.entries(textMapAt(object.body, "metadata", "annotations"))
    .filter(([name]) => isCloudIdentity(name))
    .map(([name, value]) => ({ name, value, at: placeOf(object, ["metadata", "annotations", name]) }));
}

/** All of a Deployment or StatefulSet that can bear on an agent. Its containers cannot. */
export function podIdentity({ body, origin }: Manifest): unknown {
  const fields = [["apiVersion"], ["kind"], ["metadata"], LABEL_KEYS, ACCOUNT_KEYS];
  return [origin.path, ...fields.map((keys) => valueAt(body, ...keys))];
}

function labelKeys(namespace: string, labels: Labels): string[] {
  return Object.entries(labels).map(([key, value]) => `${namespace} ${key}=${value}`);
}

const BY_POD_LABEL: Index = (object) =>
  WORKLOAD_KINDS.includes(object.kind) && isClusterKind(object)
    ? labelKeys(object.namespace, textMapAt(object.body, ...LABEL_KEYS))
    : NO_KEYS;

/** The Deployments and StatefulSets in the repository that answer for a Service. */
export function workloadsBehind(cluster: Cluster, { namespace, body: service }: ClusterObject): Workload[] {
  const matchLabels = textMapAt(service, "spec", "selector");
  const [fewest = []] = labelKeys(namespace, matchLabels)
    .map((key) => cluster.find(BY_POD_LABEL, key))
    .sort((a, b) => a.length - b.length);
  return fewest
    .toSorted((a, b) => compareText(a.kind, b.kind))
    .flatMap((object): Workload[] => {
      const labels = textMapAt(object.body, ...LABEL_KEYS);
      if (!selects({ matchLabels }, labels)) return [];
      const named = textAt(object.body, ...ACCOUNT_KEYS);
      const account = subjectOf({ kind: "ServiceAccount", namespace, name: named || "default" });
      const accountAt = named ? placeOf(object, ACCOUNT_KEYS) : undefined;
      const cloudIdentity = cloudIdentityOf(cluster.objects.get(account));
      return [{ namespace, labels: () => labels, account, accountAt, cloudIdentity }];
    });
}
