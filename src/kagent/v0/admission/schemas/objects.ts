import * as z from "zod";
import { AgentSpec, SandboxAgentSpec, V1alpha1AgentSpec } from "./agent.js";
import { Metadata } from "../../../admission/metadata.js";
import { ModelConfigSpec } from "./model-config.js";
import { HostedServerSpec, RemoteServerSpec } from "./servers.js";

/** The API server ignores the values in `status`, but still refuses a field that it does not know there. */
function object(spec: z.ZodType, ...status: string[]): z.ZodType {
  const names = ["conditions", "observedGeneration", ...status];
  return z.strictObject({
    apiVersion: z.string(),
    kind: z.string(),
    metadata: Metadata,
    spec: spec.optional(),
    status: z
      .strictObject(Object.fromEntries(names.map((name) => [name, z.unknown().optional()])))
      .optional(),
  });
}

/** The objects that are checked in full, by `Kind/version`. */
export const SCHEMAS: ReadonlyMap<string, z.ZodType> = new Map([
  ["Agent/v1alpha2", object(AgentSpec)],
  ["SandboxAgent/v1alpha2", object(SandboxAgentSpec)],
  ["RemoteMCPServer/v1alpha2", object(RemoteServerSpec, "discoveredTools", "secretHash")],
  ["ModelConfig/v1alpha2", object(ModelConfigSpec, "secretHash")],
  ["MCPServer/v1alpha1", object(HostedServerSpec)],
]);

const V1alpha1Agent = z.looseObject({ metadata: Metadata, spec: V1alpha1AgentSpec.optional() });
const AnyObject = z.looseObject({ metadata: Metadata });

export function schemaOf(kind: string, version: string): z.ZodType {
  const type = `${kind}/${version}`;
  return SCHEMAS.get(type) ?? (type === "Agent/v1alpha1" ? V1alpha1Agent : AnyObject);
}
