import { placeOf, type Manifest } from "../manifests/manifest.js";
import type { KeyPath } from "../model/location.js";
import type { Place } from "../model/problem.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { textAt, textMapAt, valueAt } from "../model/values.js";
import type { Cluster, ClusterObject } from "./cluster.js";
import { WORKLOAD_KINDS } from "./kinds.js";
import type { AgentSpec } from "./v0/read/agent.js";
import { isCloudIdentity } from "./v0/read/pod.js";
import type { HostedServerSpec } from "./v0/read/servers.js";
import { selects, type Labels } from "../cluster/selectors.js";

export interface Annotation {
  readonly name: string;
  readonly value: string;
  readonly at: Place;
}

/** Who a pod is: to NetworkPolicies, to RBAC and to the cloud. */
export interface Workload {
  readonly namespace: string;
  readonly labels: Labels;
  readonly account: Subject;
  /** Where the ServiceAccount is named. Undefined for one that is generated or left to default. */
  readonly accountAt?: Place;
  readonly cloudIdentity: readonly Annotation[];
}

function cloudAnnotations(object: ClusterObject | undefined): Annotation[] {
  if (!object) return [];
  return Object.entries(textMapAt(object.body, "metadata", "annotations"))
    .filter(([name]) => isCloudIdentity(name))
    .map(([name, value]) => ({ name, value, at: placeOf(object, ["metadata", "annotations", name]) }));
}

function podLabels(cluster: Cluster, { name }: ClusterObject, spec: AgentSpec | HostedServerSpec): Labels {
  const standard = (labels: Labels): Labels =>
    Object.fromEntries(
      Object.entries({ name, ...labels }).map(([key, value]) => [`app.kubernetes.io/${key}`, value]),
    );
  if (spec.is === "hosted-server")
    return { ...standard({ instance: name, "managed-by": "kmcp" }), ...spec.pod.labels };
  const own = { app: "kagent", kagent: name, ...standard({ "managed-by": "kagent", "part-of": "kagent" }) };
  return { ...own, ...cluster.installation.agentPodLabels, ...spec.pod.labels };
}

export function workloadOf(
  cluster: Cluster,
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
  const copied = spec.is === "agent" && !named ? cloudAnnotations(object) : [];
  return {
    namespace: object.namespace,
    labels: podLabels(cluster, object, spec),
    account,
    accountAt: named && placeOf(object, named.keys),
    cloudIdentity: [...cloudAnnotations(cluster.objects.get(account)), ...copied, ...configured],
  };
}

const ACCOUNT_KEYS: KeyPath = ["spec", "template", "spec", "serviceAccountName"];

const LABEL_KEYS: KeyPath = ["spec", "template", "metadata", "labels"];

/** All of a Deployment or StatefulSet that can bear on an agent. Its containers cannot. */
export function podIdentity({ body, origin }: Manifest): unknown {
  const fields = [["apiVersion"], ["kind"], ["metadata"], LABEL_KEYS, ACCOUNT_KEYS];
  return [origin.path, ...fields.map((keys) => valueAt(body, ...keys))];
}

/** The Deployments and StatefulSets in the repository that answer for a Service. */
export function workloadsBehind(cluster: Cluster, service: ClusterObject): Workload[] {
  const matchLabels = textMapAt(service.body, "spec", "selector");
  if (Object.keys(matchLabels).length === 0) return [];
  return WORKLOAD_KINDS.flatMap((kind) => cluster.ofKind(kind)).flatMap((object): Workload[] => {
    const { namespace, body } = object;
    const labels = textMapAt(body, ...LABEL_KEYS);
    if (namespace !== service.namespace || !selects({ matchLabels }, labels)) return [];
    const named = textAt(body, ...ACCOUNT_KEYS);
    const account = subjectOf({ kind: "ServiceAccount", namespace, name: named || "default" });
    const accountAt = named ? placeOf(object, ACCOUNT_KEYS) : undefined;
    return [
      {
        namespace,
        labels,
        account,
        accountAt,
        cloudIdentity: cloudAnnotations(cluster.objects.get(account)),
      },
    ];
  });
}
