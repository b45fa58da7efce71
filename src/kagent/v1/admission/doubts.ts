import * as z from "zod";
import type { Doubt } from "../../../model/causes/admission.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import { schemaPath } from "../../../model/schema-path.js";
import { recordAt } from "../../../model/values.js";
import type { SchemaProblem } from "../../admission/schema-problem.js";
import { TemplateSchema } from "./schemas/agent.js";
import { HarnessSchema } from "./schemas/harness.js";

const LATER_FIELD =
  /\.(workerPoolRef\.namespace|subAgent\.mode|(\w+Ref|ref|egressPolicyRefs\[]|server|modelConfig)\.group|modelConfig(Ref)?\.kind)$|^RemoteMCPServer spec\.sessionIdHeader$/;
/** These were read only in revisions that may differ from the release. */
const UNCONFIRMED = /^ModelProviderConfig spec\.modelConfigTemplate|\.azureOpenAI\.apiFormat$/;

function hasBareTemplate(body: unknown): boolean {
  const fields = Object.keys(recordAt(body, "spec", "template"));
  return (
    fields.some((name) => name in TemplateSchema.shape) &&
    !fields.includes("inline") &&
    !fields.includes("ref")
  );
}

function hasInlineHarness(body: unknown): boolean {
  return Object.keys(recordAt(body, "spec", "harness")).some((name) => name in HarnessSchema.shape);
}

function isPreReleaseField(keys: KeyPath, { kind, body }: Manifest): boolean {
  const path = `${kind} ${schemaPath(keys)}`;
  if (path === "Agent spec.harness") return hasInlineHarness(body);
  if (`${kind} ${schemaPath(keys.slice(0, -1))}` === "Agent spec.template")
    return hasBareTemplate(body) && String(keys.at(-1)) in TemplateSchema.shape;
  return path === "Agent spec.templateRef" || path === "ModelConfig spec.apiKeyPassthrough";
}

/** Why the cluster may admit what 1.0's schema, as we know it, does not. */
export function doubtOf(
  { keys, category, doubt }: SchemaProblem,
  manifest: Manifest,
  isFinal: boolean,
): Doubt | undefined {
  const path = `${manifest.kind} ${schemaPath(keys)}`;
  if (UNCONFIRMED.test(path) || (category === "limit" && path === "RemoteMCPServer spec.headersFrom"))
    return "unconfirmed";
  if (isFinal) return doubt;
  if (category === "unknown" && isPreReleaseField(keys, manifest)) return "pre-release";
  const isLater =
    category === "unknown" ? LATER_FIELD.test(path) : category === "missing" && path.endsWith(".server.kind");
  return isLater ? "later-release" : doubt;
}

const BareTemplate = z.looseObject({ spec: z.looseObject({ template: TemplateSchema }) });
const InlineHarness = z.looseObject({ spec: z.looseObject({ harness: HarnessSchema }) });

/** The schemas for what an Agent holds in a pre-release's shape, which its own schema does not look into. */
export function preReleaseSchemas({ kind, body }: Manifest): z.ZodType[] {
  if (kind !== "Agent") return [];
  return [
    ...(hasBareTemplate(body) ? [BareTemplate] : []),
    ...(hasInlineHarness(body) ? [InlineHarness] : []),
  ];
}
