import { placeOf } from "../manifests/manifest.js";
import type { Labels } from "../model/network.js";
import type { Place } from "../model/problem.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { textAt, textMapAt, valueAt } from "../model/values.js";
import type { Cluster, ClusterObject } from "./cluster.js";
import { podKeys, podLabelsOf, selectedBy } from "./pods.js";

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

export function isCloudIdentity(annotation: string): boolean {
  return CLOUD_IDENTITY.test(annotation);
}

export function cloudIdentityOf(object: ClusterObject | undefined): CloudIdentity[] {
  if (!object || !valueAt(object.body, "metadata", "annotations")) return [];
  return Object.entries(textMapAt(object.body, "metadata", "annotations"))
    .filter(([name]) => isCloudIdentity(name))
    .map(([name, value]) => ({ name, value, at: placeOf(object, ["metadata", "annotations", name]) }));
}

/** For an object that writes its own pod. */
export function podWorkload(cluster: Cluster, object: ClusterObject): Workload {
  const { namespace, body } = object;
  const spec = [...(podKeys(object) ?? []), "spec"];
  // The API server still takes the field's old name.
  const keys = [
    ...spec,
    valueAt(body, ...spec, "serviceAccountName") ? "serviceAccountName" : "serviceAccount",
  ];
  const named = textAt(body, ...keys);
  const account = subjectOf({ kind: "ServiceAccount", namespace, name: named || "default" });
  const accountAt = named ? placeOf(object, keys) : undefined;
  const cloudIdentity = cloudIdentityOf(cluster.objects.get(account));
  return { namespace, labels: () => podLabelsOf(object), account, accountAt, cloudIdentity };
}

export function workloadsBehind(cluster: Cluster, service: ClusterObject): Workload[] {
  return selectedBy(cluster, service).map((object) => podWorkload(cluster, object));
}
