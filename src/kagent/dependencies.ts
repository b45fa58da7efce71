import type { Cluster, ClusterObject } from "../cluster/cluster.js";
import { servingLabels, servingNames } from "../cluster/makers.js";
import { mentionsIn } from "../cluster/mentions.js";
import { egressOf } from "../cluster/network-policy.js";
import { podKeys } from "../cluster/pods.js";
import { settingsOf } from "../cluster/settings/settings.js";
import { cloudIdentityOf, podWorkload, type Workload } from "../cluster/workload.js";
import { placeOf } from "../manifests/manifest.js";
import type { Grant } from "../model/capability.js";
import { unique } from "../model/collections.js";
import type { DependencySetting } from "../model/setting.js";
import { subjectOf } from "../model/subject.js";
import { egressGrants, identityGrants } from "./v0/capabilities/identity.js";

/** Who a workload, release or operator's object runs as. A chart or an operator names its ServiceAccount after it. */
function workloadsOf(cluster: Cluster, object: ClusterObject): Workload[] {
  if (podKeys(object)) return [podWorkload(cluster, object)];
  const own = servingNames(object);
  if (own.length === 0 || object.kind === "Gateway") return [];
  const { namespace, body } = object;
  const named = mentionsIn(body.spec, namespace, false).objects.filter(
    ({ kind }) => kind === "ServiceAccount",
  );
  return unique([...named.map(({ name }) => name), ...own, own.slice(0, 2).join("-")]).map((name) => {
    const account = subjectOf({ kind: "ServiceAccount", namespace, name });
    return {
      namespace,
      labels: () => servingLabels(object) ?? {},
      account,
      cloudIdentity: cloudIdentityOf(cluster.objects.get(account)),
    };
  });
}

/** What any object that an agent depends on, and that is not kagent's, can do. */
export function dependencyCapabilities(
  cluster: Cluster,
  object: ClusterObject,
): { grants: Grant[]; settings: DependencySetting[]; pods: boolean } {
  const workloads = workloadsOf(cluster, object);
  const [first] = workloads;
  const egress = first ? egressGrants(egressOf(cluster, first), placeOf(object)) : [];
  return {
    grants: [...workloads.flatMap((workload) => identityGrants(cluster, workload)), ...egress],
    settings: settingsOf(cluster, object),
    pods: first !== undefined,
  };
}
