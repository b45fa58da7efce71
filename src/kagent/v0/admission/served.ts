import type { Manifest } from "../../../manifests/manifest.js";
import { nearest } from "../../../model/nearest.js";
import { code } from "../../../model/prose.js";
import { KAGENT_GROUP } from "../../kinds.js";
import type { Fault } from "./schema-problem.js";

/** The versions at which some kagent serves each kind, the one to use first. */
const SERVED: ReadonlyMap<string, readonly [string, ...string[]]> = new Map([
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

/** A kind that is like none of kagent's may come from another CRD, so it is no fault. */
export function unservedType({ group, version, kind }: Manifest): Fault | undefined {
  if (group !== KAGENT_GROUP) return undefined;
  if (!kind) return { is: "missing", keys: ["kind"] };
  const versions = SERVED.get(kind);
  if (!versions) return misspeltKind(kind);
  if (versions.includes(version)) return undefined;
  const value = `${group}/${versions[0]}`;
  const says = `kagent serves no ${kind} at ${code(`${group}/${version}`)}`;
  return {
    is: "rule",
    keys: ["apiVersion"],
    says,
    fix: `Write \`apiVersion: ${value}\`.`,
    autofix: { type: "set-value", value },
  };
}

function misspeltKind(kind: string): Fault | undefined {
  const value = nearest(kind, SERVED.keys());
  if (!value) return undefined;
  const says = `kagent has no kind ${code(kind)} (did you mean \`${value}\`?)`;
  return {
    is: "rule",
    keys: ["kind"],
    says,
    fix: `Write \`kind: ${value}\`.`,
    autofix: { type: "set-value", value },
  };
}
