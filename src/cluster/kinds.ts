import type { TypeName } from "../model/manifest.js";

export const WORKLOAD_KINDS: readonly string[] = ["Deployment", "StatefulSet", "DaemonSet"];
/** The group of the `HelmRelease` that stands for a release of a remote chart, whoever installs it. */
export const RELEASE_GROUP = "helm.sh";
export const CLUSTER_WIDE_KINDS: readonly string[] = [
  "Namespace",
  "ClusterRole",
  "ClusterRoleBinding",
  "ClusterSecretStore",
  "GatewayClass",
];
export const SECRET_MAKERS: ReadonlyMap<string, string> = new Map([
  ["Secret", ""],
  ["ExternalSecret", "external-secrets.io"],
  ["SealedSecret", "bitnami.com"],
  ["VaultStaticSecret", "secrets.hashicorp.com"],
  ["OnePasswordItem", "onepassword.com"],
]);

/** The kinds that we understand, each with its API group. */
export const CLUSTER_KINDS: ReadonlyMap<string, string> = new Map([
  ...SECRET_MAKERS,
  ...["ConfigMap", "Service", "Namespace", "ServiceAccount"].map((kind) => [kind, ""] as const),
  ...["Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"].map(
    (kind) => [kind, "rbac.authorization.k8s.io"] as const,
  ),
  ...WORKLOAD_KINDS.map((kind) => [kind, "apps"] as const),
  ["NetworkPolicy", "networking.k8s.io"],
]);

export function isClusterKind({ kind, group }: TypeName): boolean {
  return CLUSTER_KINDS.get(kind) === group;
}
