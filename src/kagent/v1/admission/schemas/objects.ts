import * as z from "zod";
import { Metadata } from "../../../admission/metadata.js";
import { TemplateSchema, V1AgentSchema } from "./agent.js";
import { AnyMap } from "./common.js";
import { EgressPolicySchema } from "./egress-policy.js";
import { HarnessSchema, SandboxTemplateSchema } from "./harness.js";
import { ModelProviderSchema, V1ModelSchema } from "./models.js";
import { V1ServerSchema } from "./server.js";

const HEAD = { apiVersion: z.string(), kind: z.string(), metadata: Metadata };
const status = AnyMap.optional();

/** The schema of each kind. */
export const V1_SCHEMAS: ReadonlyMap<string, z.ZodType> = new Map<string, z.ZodType>([
  ["Agent", z.strictObject({ ...HEAD, spec: V1AgentSchema, status })],
  ["AgentTemplate", z.strictObject({ ...HEAD, spec: TemplateSchema })],
  ["Harness", z.strictObject({ ...HEAD, spec: HarnessSchema })],
  ["EgressPolicy", z.strictObject({ ...HEAD, spec: EgressPolicySchema })],
  ["SandboxTemplate", z.strictObject({ ...HEAD, spec: SandboxTemplateSchema, status })],
  ["RemoteMCPServer", z.strictObject({ ...HEAD, spec: V1ServerSchema.optional(), status })],
  ["ModelConfig", z.strictObject({ ...HEAD, spec: V1ModelSchema.optional(), status })],
  ["ModelProviderConfig", z.strictObject({ ...HEAD, spec: ModelProviderSchema.optional(), status })],
]);
