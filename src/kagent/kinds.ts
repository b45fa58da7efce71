import type { TypeName } from "../manifests/manifest.js";

export const KAGENT_GROUP = "kagent.dev";

/** The API version at which we can read each kind. */
const READABLE: ReadonlyMap<string, string> = new Map([
  ["Agent", "v1alpha2"],
  ["SandboxAgent", "v1alpha2"],
  ["RemoteMCPServer", "v1alpha2"],
  ["ModelConfig", "v1alpha2"],
  ["MCPServer", "v1alpha1"],
]);

export const READABLE_KINDS: readonly string[] = [...READABLE.keys()];
export const AGENT_KINDS: readonly string[] = ["Agent", "SandboxAgent"];
export const SERVER_KINDS: readonly string[] = ["MCPServer", "RemoteMCPServer", "Service"];
export const WORKLOAD_KINDS: readonly string[] = ["Deployment", "StatefulSet"];
export const CLUSTER_WIDE_KINDS: readonly string[] = ["Namespace", "ClusterRole", "ClusterRoleBinding"];
export const SECRET_MAKERS: ReadonlyMap<string, string> = new Map([
  ["Secret", ""],
  ["ExternalSecret", "external-secrets.io"],
  ["SealedSecret", "bitnami.com"],
  ["VaultStaticSecret", "secrets.hashicorp.com"],
  ["OnePasswordItem", "onepassword.com"],
]);

const SUPPORTING: ReadonlyMap<string, string> = new Map([
  ...SECRET_MAKERS,
  ...["ConfigMap", "Service", "Namespace", "ServiceAccount"].map((kind) => [kind, ""] as const),
  ...["Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"].map(
    (kind) => [kind, "rbac.authorization.k8s.io"] as const,
  ),
  ...WORKLOAD_KINDS.map((kind) => [kind, "apps"] as const),
  ["NetworkPolicy", "networking.k8s.io"],
]);

export function isKagent({ group }: TypeName): boolean {
  return group === KAGENT_GROUP || group.endsWith(`.${KAGENT_GROUP}`);
}

export function isReadable(type: TypeName & { readonly version: string }): boolean {
  return type.group === KAGENT_GROUP && READABLE.get(type.kind) === type.version;
}

/** A kagent object, or one that can alter what a kagent object does. */
export function matters(type: TypeName): boolean {
  return isKagent(type) || SUPPORTING.get(type.kind) === type.group;
}

/** For text that cannot be parsed, such as a template. An `apiVersion` that is computed or escaped may be ours. */
export function mayHoldKagent(text: string): boolean {
  if (/kagent\.dev\\?\/v\d/.test(text)) return true;
  const hiddenVersion = /apiVersion["']?[ \t]*:[ \t]*([*!|>]|["']?\{\{|"[^"\n]{0,100}\\)/.test(text);
  return (
    hiddenVersion &&
    /kind["']?[ \t]*:[ \t]*["']?((Sandbox)?Agent|(Remote)?MCPServer|ModelConfig)\b/.test(text)
  );
}
