import type { Grant } from "./capability.js";

// Rules are checked against these lists. The compiler refuses a change or a fact that is not on them.

export const GRANT_KINDS = [
  "api-key",
  "caller-token",
  "cloud-identity",
  "command",
  "config-override",
  "delegation",
  "egress",
  "endpoint",
  "env-source",
  "forwarded-header",
  "header",
  "host-path",
  "image",
  "image-registry",
  "linux-capability",
  "memory",
  "model",
  "mount",
  "namespace-access",
  "namespaces",
  "origin",
  "package",
  "plugin",
  "privilege",
  "prompt",
  "rbac",
  "runtime",
  "sandbox-domain",
  "secret",
  "server",
  "service-account",
  "shell",
  "sidecar",
  "skill",
  "snapshots",
  "unverified-tls",
  "variable",
] as const satisfies readonly Grant["kind"][];

/** What a change can be about. Empty where it is no capability. */
export const CHANGED_CAPABILITIES = [...GRANT_KINDS, "tool", "setting", "dependency", "part", ""] as const;
export type ChangedCapability = (typeof CHANGED_CAPABILITIES)[number];

const TOOL_CHANGE_KINDS = [
  "tool-added",
  "tool-removed",
  "tools-restricted",
  "approval-added",
  "approval-removed",
  "tool-class-lowered",
  "tool-description-changed",
] as const;
export type ToolChangeKind = (typeof TOOL_CHANGE_KINDS)[number];

export const CHANGE_KINDS = [
  ...TOOL_CHANGE_KINDS,
  ...(["agent", "object", "dependency"] as const).flatMap(
    (what) => [`${what}-added`, `${what}-removed`] as const,
  ),
  ...([...GRANT_KINDS, "setting", "exposure"] as const).flatMap(
    (what) => [`${what}-added`, `${what}-changed`, `${what}-removed`] as const,
  ),
  "renamed",
  "type-changed",
  "field-changed",
  "not-analysed",
  "settings-changed",
  "environment-created",
  "chart-setting-changed",
  "chart-version-changed",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];
