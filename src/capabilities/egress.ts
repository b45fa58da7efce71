import { parseAddress } from "../cluster/address.js";
import { namespaceLabels, providerOf, type Cluster, type ClusterObject } from "../kagent/cluster.js";
import { followHost, resolveServer } from "../kagent/v0/resolve/server.js";
import { meets, selects, type Labels } from "../cluster/selectors.js";
import { workloadOf, workloadsBehind, type Workload } from "../kagent/workload.js";
import { placeOf } from "../manifests/manifest.js";
import { groupBy } from "../model/collections.js";
import type { Place } from "../model/problem.js";
import type { Subject } from "../model/subject.js";
import { listAt, textAt, textMapAt, textsAt, valueAt } from "../model/values.js";
import { pathsOf, portsCover, type EgressPath } from "./egress-path.js";

export interface AllowedPath extends EgressPath {
  readonly at: Place;
}

/** What the NetworkPolicies that select a pod let it connect to. */
export interface Egress {
  readonly policies: readonly ClusterObject[];
  readonly paths: readonly AllowedPath[];
}

export interface EgressIndex {
  /** Undefined when nothing limits the pod. */
  of(workload: Workload): Egress | undefined;
  /** The MCP servers in the cluster that it lets the pod reach, and those whose pods we cannot see. */
  servers(egress: Egress): { reachable: Subject[]; unknown: Subject[] };
}

interface ServerPod {
  readonly server: Subject;
  readonly pod?: { readonly namespace: string; readonly labels: Labels; readonly port?: number };
}

function limitsEgress({ body }: ClusterObject): boolean {
  const types = textsAt(body, "spec", "policyTypes");
  return types.length > 0 ? types.includes("Egress") : listAt(body, "spec", "egress").length > 0;
}

/** Policies match the pod and its port, not the Service. */
function podOf(cluster: Cluster, server: ClusterObject): ServerPod["pod"] {
  const url = resolveServer(cluster, server.subject).url ?? "";
  const service = followHost(cluster, url, server.namespace).services.at(-1);
  const object = service === undefined ? undefined : providerOf(cluster, service);
  const spec = object && cluster.spec(object.subject);
  if (object && spec?.is === "hosted-server")
    return { ...workloadOf(cluster, object, spec), port: spec.port };
  if (!object || !valueAt(object.body, "spec", "selector")) return undefined;
  const wanted = parseAddress(url).port || "80";
  const port = listAt(object.body, "spec", "ports").find((each) => textAt(each, "port") === wanted);
  const labels = workloadsBehind(cluster, object)[0]?.labels ?? textMapAt(object.body, "spec", "selector");
  return {
    namespace: object.namespace,
    labels,
    port: Number(textAt(port, "targetPort") || wanted) || undefined,
  };
}

function reaches(cluster: Cluster, { to, ports }: EgressPath, pod: NonNullable<ServerPod["pod"]>): boolean {
  const unsure = pod.port === undefined || ports?.name;
  const onPort = unsure
    ? (ports?.protocol ?? "TCP") === "TCP"
    : portsCover(ports, { protocol: "TCP", name: "", first: pod.port ?? 0, last: pod.port ?? 0 });
  if (!onPort || !to) return onPort;
  if ("cidr" in to) return to.cidr.endsWith("/0") && to.except.length === 0;
  const namespace = namespaceLabels(cluster, pod.namespace);
  return (
    to.namespaces.every((each) => meets(each, namespace)) && to.pods.every((each) => meets(each, pod.labels))
  );
}

export function egressIndex(cluster: Cluster): EgressIndex {
  const byNamespace = cluster.queries.lazy("egress policies", () =>
    groupBy(cluster.ofKind("NetworkPolicy").filter(limitsEgress), ({ namespace }) => namespace),
  );
  const serverPods = cluster.queries.lazy("server pods", () =>
    [...cluster.ofKind("MCPServer"), ...cluster.ofKind("RemoteMCPServer")].map((server): ServerPod => ({
      server: server.subject,
      pod: podOf(cluster, server),
    })),
  );
  return {
    of({ namespace, labels }) {
      const policies = (byNamespace().get(namespace) ?? []).filter(({ body }) =>
        selects(valueAt(body, "spec", "podSelector"), labels),
      );
      const paths = policies.flatMap((policy) =>
        listAt(policy.body, "spec", "egress").flatMap((rule, index) =>
          pathsOf(rule, namespace).map((path) => ({
            ...path,
            at: placeOf(policy, ["spec", "egress", index]),
          })),
        ),
      );
      return policies.length > 0 ? { policies, paths } : undefined;
    },
    servers: ({ paths }) => ({
      reachable: serverPods()
        .filter(({ pod }) => pod && paths.some((path) => reaches(cluster, path, pod)))
        .map(({ server }) => server),
      unknown: serverPods()
        .filter(({ pod }) => !pod)
        .map(({ server }) => server),
    }),
  };
}
