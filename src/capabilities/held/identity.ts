import type { Workload } from "../../kagent/workload.js";
import { placeOf } from "../../manifests/manifest.js";
import { unique } from "../../model/collections.js";
import type { Place } from "../../model/problem.js";
import { code, codeList } from "../../model/prose.js";
import { nameOf, partsOf } from "../../model/subject.js";
import type { Capability } from "../capability.js";
import { describePath } from "../egress-path.js";
import type { RoleGrant } from "../rbac.js";
import type { Scene } from "../scene.js";

export function roleCapability({ role, namespace, permissions, bindingAt, roleAt }: RoleGrant): Capability {
  const { kind, name } = partsOf(role);
  const listed = permissions
    .map((permission) => permission.split(" "))
    .filter(([, group]) => group !== "unlisted");
  const column = (index: number): string => codeList(unique(listed.map((parts) => parts[index] ?? "")), 6);
  const where = namespace ? `in ${code(namespace)}` : "in the whole cluster";
  const what = `${kind === "Role" ? kind : "ClusterRole"} ${code(name)} ${where}`;
  const shown = listed.length > 0 ? `${column(3)} on ${column(2)}` : "bound";
  const does = `holds ${what}${listed.length > 0 ? `: ${shown}` : ""}`;
  return {
    kind: "rbac",
    item: name,
    id: [role, namespace],
    grants: permissions,
    what,
    shown,
    does,
    at: bindingAt,
    parts: [{ content: permissions.join(), at: roleAt ?? bindingAt }],
  };
}

/** The ServiceAccount, and all that the repository binds to it. */
export function identityCapabilities(
  scene: Scene,
  { account, accountAt, cloudIdentity }: Workload,
): Capability[] {
  const name = code(nameOf(account));
  const named: Capability[] = accountAt
    ? [
        {
          kind: "service-account",
          item: "serviceAccountName",
          id: [],
          grants: [account],
          what: "ServiceAccount",
          shown: name,
          does: `runs as ServiceAccount ${name}`,
          at: accountAt,
        },
      ]
    : [];
  const cloud = cloudIdentity.map(({ name: annotation, value, at }): Capability => ({
    kind: "cloud-identity",
    item: annotation,
    id: [annotation],
    grants: [value],
    what: `cloud identity ${code(annotation)}`,
    shown: code(value),
    does: `has the cloud identity ${code(`${annotation}: ${value}`)}`,
    at,
  }));
  return [...named, ...cloud, ...scene.rbac(account).map(roleCapability)];
}

export const ANYWHERE = "{}";

/** `withServers` lists MCP servers one by one: for a BYO agent they are the ceiling on its tools. */
export function egressCapabilities(
  scene: Scene,
  workload: Workload,
  at: Place,
  withServers: boolean,
): Capability[] {
  const allowed = (grant: string, what: string, place: Place): Capability => ({
    kind: "egress",
    item: "egress",
    id: [grant],
    grants: [grant],
    what: `egress to ${what}`,
    shown: "allowed",
    does: `can connect to ${what}`,
    at: place,
  });
  const egress = scene.egress.of(workload);
  if (!egress)
    return [
      {
        ...allowed(ANYWHERE, "any address", at),
        shown: "no NetworkPolicy limits it",
        does: "can connect anywhere, with no NetworkPolicy to limit it",
      },
    ];
  const [policy] = egress.policies;
  if (policy && egress.paths.length === 0)
    return [{ ...allowed("", "nothing", placeOf(policy)), grants: [] }];
  const servers = withServers ? scene.egress.servers(egress).reachable : [];
  return [
    ...egress.paths.map(({ at: place, ...path }) => allowed(JSON.stringify(path), describePath(path), place)),
    ...servers.map((server) =>
      allowed(server, `MCP server ${code(nameOf(server))}`, egress.paths[0]?.at ?? at),
    ),
  ];
}
