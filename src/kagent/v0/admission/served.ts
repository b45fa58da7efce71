import type { ServedVersions } from "../../admission/unserved.js";

/** The versions at which some kagent serves each kind, the one to use first. */
export const SERVED_VERSIONS: ServedVersions = new Map([
  ["Agent", ["v1alpha2", "v1alpha1", "v1alpha3"]],
  ["ModelConfig", ["v1alpha2", "v1alpha1", "v1alpha3"]],
  ["RemoteMCPServer", ["v1alpha2", "v1alpha3"]],
  ["SandboxAgent", ["v1alpha2", "v1alpha3"]],
  ["AgentHarness", ["v1alpha2", "v1alpha3"]],
  ["ModelProviderConfig", ["v1alpha2", "v1alpha3"]],
  ["MCPServer", ["v1alpha1"]],
  ["AgentTemplate", ["v1alpha3"]],
  ["Harness", ["v1alpha3"]],
  ["ToolServer", ["v1alpha1"]],
  ["Memory", ["v1alpha1"]],
  ["Team", ["v1alpha1"]],
]);
