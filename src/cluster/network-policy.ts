import { placeOf } from "../manifests/manifest.js";
import type { EgressPath, Labels } from "../model/network.js";
import type { Place } from "../model/problem.js";
import { query } from "../model/query-cache.js";
import { listAt, textsAt, valueAt } from "../model/values.js";
import { NO_KEYS, type Cluster, type ClusterObject, type Index } from "./cluster.js";
import { egressPaths, portsCover } from "./egress-path.js";
import { meetsAll, requirementsOf, selectorIndex } from "./selectors.js";
import type { Workload } from "./workload.js";

/** What the NetworkPolicies that select a pod let it connect to. */
export interface Egress {
  readonly policies: readonly [ClusterObject, ...ClusterObject[]];
  readonly paths: readonly { readonly path: EgressPath; readonly at: Place }[];
}

/** Policies match a pod and its port, not the Service in front of it. */
export interface PodPort {
  readonly namespaceLabels: Labels;
  readonly labels: Labels;
  readonly port?: number;
}

function limitsEgress({ body }: ClusterObject): boolean {
  const types = textsAt(body, "spec", "policyTypes");
  return types.length > 0 ? types.includes("Egress") : listAt(body, "spec", "egress").length > 0;
}

const BY_NAMESPACE: Index = (object) =>
  object.subject.startsWith("NetworkPolicy/") && limitsEgress(object) ? [object.namespace] : NO_KEYS;

const policiesIn = query((cluster: Cluster, namespace) => {
  const policies = cluster.find(BY_NAMESPACE, namespace);
  return policies.length > 0
    ? selectorIndex(policies, ({ body }) => requirementsOf(valueAt(body, "spec", "podSelector")))
    : undefined;
});

/** Undefined when nothing limits the pod. */
export function egressOf(cluster: Cluster, { namespace, labels }: Workload): Egress | undefined {
  const [first, ...rest] = policiesIn(cluster, namespace)?.(labels()) ?? [];
  if (!first) return undefined;
  const paths = [first, ...rest].flatMap((policy) =>
    listAt(policy.body, "spec", "egress").flatMap((rule, index) =>
      egressPaths(rule, namespace).map((path) => ({ path, at: placeOf(policy, ["spec", "egress", index]) })),
    ),
  );
  return { policies: [first, ...rest], paths };
}

export function reaches({ to, ports }: EgressPath, pod: PodPort): boolean {
  const unsure = pod.port === undefined || ports?.name;
  const onPort = unsure
    ? (ports?.protocol ?? "TCP") === "TCP"
    : portsCover(ports, { protocol: "TCP", name: "", first: pod.port ?? 0, last: pod.port ?? 0 });
  if (!onPort || !to) return onPort;
  if ("cidr" in to) return to.cidr.endsWith("/0") && to.except.length === 0;
  return meetsAll(to.pods, pod.labels) && meetsAll(to.namespaces, pod.namespaceLabels);
}
