import type { Cluster } from "../../../cluster/cluster.js";
import type { Egress } from "../../../cluster/network-policy.js";
import { rolesOf, type BoundRole } from "../../../cluster/rbac.js";
import type { Workload } from "../../../cluster/workload.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { Grant, GrantOf } from "../../../model/capability.js";
import { unique } from "../../../model/collections.js";
import type { Place } from "../../../model/problem.js";
import { nameOf, type Subject } from "../../../model/subject.js";

export function roleGrant({ role, namespace, permissions, bindingAt, roleAt }: BoundRole): Grant {
  const listed = permissions
    .map((permission) => permission.split(" "))
    .filter(([, group]) => group !== "unlisted");
  const column = (index: number): string[] => unique(listed.map((parts) => parts[index] ?? ""));
  return {
    kind: "rbac",
    item: nameOf(role),
    key: [role, namespace],
    values: permissions,
    at: bindingAt,
    parts: [{ content: permissions.join(), at: roleAt ?? bindingAt }],
    role,
    namespace,
    verbs: column(3),
    resources: column(2),
  };
}

/** The ServiceAccount, and all that the repository binds to it. */
export function identityGrants(cluster: Cluster, { account, accountAt, cloudIdentity }: Workload): Grant[] {
  const grants: Grant[] = accountAt
    ? [
        {
          kind: "service-account",
          item: "serviceAccountName",
          key: [],
          values: [account],
          at: accountAt,
          account,
        },
      ]
    : [];
  for (const { name, value, at } of cloudIdentity)
    grants.push({ kind: "cloud-identity", item: name, key: [name], values: [value], at, value });
  return grants.concat(rolesOf(cluster, account).map(roleGrant));
}

function egressGrant(allows: GrantOf<"egress">["allows"], content: string, at: Place): Grant {
  return { kind: "egress", item: "egress", key: [content], values: content ? [content] : [], at, allows };
}

/** For a BYO agent, the `servers` that it can reach are the ceiling on its tools. */
export function egressGrants(
  egress: Egress | undefined,
  at: Place,
  servers: readonly Subject[] = [],
): Grant[] {
  if (!egress) return [egressGrant("anything", "{}", at)];
  const [first] = egress.paths;
  if (!first) return [egressGrant("nothing", "", placeOf(egress.policies[0]))];
  return [
    ...egress.paths.map(({ path, at: place }) => egressGrant({ path }, JSON.stringify(path), place)),
    ...servers.map((server) => egressGrant({ server }, server, first.at)),
  ];
}
