import { parseAddress } from "../../cluster/address.js";
import { namespaceLabels, providerOf, type ClusterObject } from "../../cluster/cluster.js";
import { followHost } from "../../cluster/hosts.js";
import { reaches, type Egress, type PodPort } from "../../cluster/network-policy.js";
import { cloudIdentityOf, workloadsBehind, type Workload } from "../../cluster/workload.js";
import { placeOf } from "../../manifests/manifest.js";
import { memoize } from "../../model/collections.js";
import type { EgressPath, Labels } from "../../model/network.js";
import { query } from "../../model/query-cache.js";
import { subjectOf, type Subject } from "../../model/subject.js";
import { listAt, textAt, textMapAt, valueAt } from "../../model/values.js";
import type { EnvironmentModel } from "../environment-model.js";
import type { AgentSpec } from "./read/agent.js";
import type { HostedServerSpec } from "./read/servers.js";
import { resolveServer } from "./resolve/server.js";

function podLabels(
  cluster: EnvironmentModel,
  { name }: ClusterObject,
  spec: AgentSpec | HostedServerSpec,
): Labels {
  const standard = (labels: Labels): Labels =>
    Object.fromEntries(
      Object.entries({ name, ...labels }).map(([key, value]) => [`app.kubernetes.io/${key}`, value]),
    );
  if (spec.is === "hosted-server")
    return { ...standard({ instance: name, "managed-by": "kmcp" }), ...spec.pod.labels };
  const own = { app: "kagent", kagent: name, ...standard({ "managed-by": "kagent", "part-of": "kagent" }) };
  return { ...own, ...cluster.installation.agentPodLabels, ...spec.pod.labels };
}

/** The pod that kagent or kmcp makes for an object. */
export function workloadOf(
  cluster: EnvironmentModel,
  object: ClusterObject,
  spec: AgentSpec | HostedServerSpec,
): Workload {
  const named = spec.pod.serviceAccount;
  const account = subjectOf({
    kind: "ServiceAccount",
    namespace: object.namespace,
    name: named?.name ?? object.name,
  });
  const configured = spec.pod.cloudIdentity.map(({ name, literal = "", keys }) => ({
    name,
    value: literal,
    at: placeOf(object, keys),
  }));
  // kagent copies an Agent's own annotations to the ServiceAccount that it generates.
  const copied = spec.is === "agent" && !named ? cloudIdentityOf(object) : [];
  return {
    namespace: object.namespace,
    labels: () => podLabels(cluster, object, spec),
    account,
    accountAt: named && placeOf(object, named.keys),
    cloudIdentity: [...cloudIdentityOf(cluster.objects.get(account)), ...copied, ...configured],
  };
}

function podOf(cluster: EnvironmentModel, server: ClusterObject): PodPort | undefined {
  const url = resolveServer(cluster, server.subject).url ?? "";
  const service = followHost(cluster, url, server.namespace).services.at(-1);
  const object = service === undefined ? undefined : providerOf(cluster, service);
  if (!object) return undefined;
  const { body } = object;
  const around = { namespaceLabels: namespaceLabels(cluster, object.namespace) };
  const spec = cluster.spec(object.subject);
  if (spec?.is === "hosted-server")
    return { ...around, labels: podLabels(cluster, object, spec), port: spec.port };
  if (!valueAt(body, "spec", "selector")) return undefined;
  const wanted = parseAddress(url).port || "80";
  const port = listAt(body, "spec", "ports").find((each) => textAt(each, "port") === wanted);
  const labels = workloadsBehind(cluster, object)[0]?.labels() ?? textMapAt(body, "spec", "selector");
  return { ...around, labels, port: Number(textAt(port, "targetPort") || wanted) || undefined };
}

const serverPods = query((cluster: EnvironmentModel) => {
  const all = [...cluster.ofKind("MCPServer"), ...cluster.ofKind("RemoteMCPServer")];
  const seen = all.flatMap((server) => {
    const pod = podOf(cluster, server);
    return pod ? [{ server: server.subject, pod }] : [];
  });
  const reachedBy = memoize((paths: string) => {
    const allowed = JSON.parse(paths) as EgressPath[];
    return seen.filter(({ pod }) => allowed.some((path) => reaches(path, pod))).map(({ server }) => server);
  });
  return { reachedBy, unknown: all.length - seen.length };
});

/** The MCP servers in the cluster that a pod may connect to, and how many have pods that we cannot see. */
export function serversReached(
  cluster: EnvironmentModel,
  { paths }: Egress,
): { servers: readonly Subject[]; unknownServers: number } {
  const { reachedBy, unknown } = serverPods(cluster);
  return { servers: reachedBy(JSON.stringify(paths.map(({ path }) => path))), unknownServers: unknown };
}
