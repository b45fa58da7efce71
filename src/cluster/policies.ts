import { unique } from "../model/collections.js";
import type { Manifest } from "../model/manifest.js";
import type { Labels } from "../model/network.js";
import { nameOf, partsOf, type SubjectParts } from "../model/subject.js";
import { listAt, textAt, textMapAt, valueAt, type Fields } from "../model/values.js";
import { serviceNamed } from "./address.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { isClusterKind } from "./kinds.js";
import { servingLabels } from "./makers.js";
import { labelKeys, podKeys, podLabelsOf } from "./pods.js";
import { selects } from "./selectors.js";

const EVERY_POD = "*";
/** A policy in Istio's own namespace covers every namespace. */
const MESH_ROOT = "istio-system";
const POD_POLICIES = ["EnvoyFilter", "Sidecar", "CiliumNetworkPolicy"];

function targetKey(kind: string, namespace: string, name: string): string {
  return `${kind} ${namespace}/${name}`;
}

/** Istio's and Cilium's policies choose pods by label, and with no choice at all cover their namespace. */
export function podSelectorOf({ group, kind, body }: Manifest): Labels | undefined {
  const isMeshPolicy = group === "security.istio.io" || POD_POLICIES.includes(kind);
  if (!isMeshPolicy || targetsOf(body).length > 0) return undefined;
  return {
    ...textMapAt(body, "spec", "selector", "matchLabels"),
    ...textMapAt(body, "spec", "workloadSelector", "labels"),
    ...textMapAt(body, "spec", "endpointSelector", "matchLabels"),
  };
}

function targetsOf(body: Fields): unknown[] {
  return [valueAt(body, "spec", "targetRef") ?? [], listAt(body, "spec", "targetRefs")].flat();
}

/** The names that a policy or an EndpointSlice is attached to. Undefined when it chooses by label. */
export function attachedNames(object: Manifest): string[] | undefined {
  if (podSelectorOf(object) ?? valueAt(object.body, "spec", "targetSelectors")) return undefined;
  return attachments(object).map((key) => key.slice(key.lastIndexOf("/") + 1));
}

const TARGET_FIELDS = ["targetRef", "targetRefs", "targetSelectors", "groupRef"];

function attachments(object: Manifest): readonly string[] {
  const { kind, group, namespace, name, body } = object;
  if (kind === "Endpoints") return [targetKey("Service", namespace, name)];
  if (kind === "EndpointSlice")
    return [
      targetKey("Service", namespace, textAt(body, "metadata", "labels", "kubernetes.io/service-name")),
    ];
  if (kind === "DestinationRule") {
    const service = serviceNamed(textAt(body, "spec", "host"), namespace);
    return service
      ? [targetKey("Service", partsOf(service.subject).namespace, nameOf(service.subject))]
      : NO_KEYS;
  }
  // An autoscaler has a `targetRef` too.
  if (isClusterKind(object) || group.startsWith("autoscaling")) return NO_KEYS;
  const pods = podSelectorOf(object);
  if (pods) return [labelKeys(namespace, pods)[0] ?? `${namespace} ${EVERY_POD}`];
  if (!TARGET_FIELDS.some((field) => valueAt(body, "spec", field) !== undefined)) return NO_KEYS;
  const groupName = textAt(body, "spec", "groupRef", "name") || textAt(body, "spec", "groupRef");
  return [
    ...targetsOf(body).map((target) =>
      targetKey(textAt(target, "kind"), textAt(target, "namespace") || namespace, textAt(target, "name")),
    ),
    ...listAt(body, "spec", "targetSelectors").map((selector) =>
      targetKey(textAt(selector, "kind"), namespace, "*"),
    ),
    ...(groupName && kind !== "VirtualMCPServer" ? [targetKey("MCPGroup", namespace, groupName)] : []),
  ];
}

const BY_TARGET: Index = attachments;

/** What attaches itself to an object: policies, a Service's endpoints, a group's members. */
export function attachedTo(
  cluster: Cluster,
  { kind, namespace, name }: SubjectParts,
  object?: Manifest,
): ClusterObject[] {
  const own = textMapAt(object?.body, "metadata", "labels");
  const pod = object && (podKeys(object) ? podLabelsOf(object) : servingLabels(object));
  const byPod = pod
    ? unique([namespace, MESH_ROOT]).flatMap((each) => [...labelKeys(each, pod), `${each} ${EVERY_POD}`])
    : [];
  return [
    ...cluster.find(BY_TARGET, targetKey(kind, namespace, name)),
    ...cluster
      .find(BY_TARGET, targetKey(kind, namespace, "*"))
      .filter(({ body }) =>
        listAt(body, "spec", "targetSelectors").some((selector) => selects(selector, own)),
      ),
    ...byPod
      .flatMap((key) => cluster.find(BY_TARGET, key))
      .filter((policy) => policy.namespace === namespace || policy.group === "security.istio.io")
      .filter((policy) => selects({ matchLabels: podSelectorOf(policy) }, pod ?? {})),
  ];
}
