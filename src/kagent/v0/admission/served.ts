import type { Manifest } from "../../../model/manifest.js";
import { broken, type SchemaProblem } from "../../admission/schema-problem.js";
import type { ServedVersions } from "../../admission/unserved.js";
import { V1_GROUP, V1_VERSION } from "../../v1/kinds.js";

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

/** Only early alphas of 1.0 served its new kinds in this group, at 1.0's version. */
export function v1KindInV0Group({ group, version, kind }: Manifest): SchemaProblem | undefined {
  if (version === V1_VERSION || !/^(AgentTemplate|Harness|EgressPolicy|SandboxTemplate)$/.test(kind))
    return undefined;
  const served = `${V1_GROUP}/${V1_VERSION}`;
  return broken(["apiVersion"], { type: "unserved-version", apiVersion: `${group}/${version}`, served });
}
