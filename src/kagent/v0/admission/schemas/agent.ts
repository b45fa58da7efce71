import * as z from "zod";
import type { Fields } from "../../../../model/values.js";
import { core } from "../../../admission/core-types.js";
import { flag, integer, LocalReference, positive, text, textMap, texts, Uri } from "../../../admission/fields.js";
import { broken, exclusive, inFormat, needed, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";
import { AllowedNamespaces, LocalTypedReference, POD_FIELDS, ServiceAccountConfig, ValueSource } from "./common.js";
import { Tool, V1alpha1Tool } from "./tool.js";

const env = z.array(core("EnvVar")).optional();

function deployment(own: z.ZodRawShape): z.ZodType {
  const schema = z.strictObject({
    ...POD_FIELDS,
    ...own,
    deploymentAnnotations: textMap,
    env,
    envFrom: z.array(core("EnvFromSource")).optional(),
    extraContainers: z.array(core("Container")).optional(),
    imagePullPolicy: text,
    replicas: integer,
    serviceAccountConfig: ServiceAccountConfig.optional(),
  });
  return withRules(schema, exclusive("serviceAccountName", "serviceAccountConfig")).optional();
}

const CardSkill = z.strictObject({
  id: text,
  name: z.string().min(1),
  description: text,
  examples: z.array(z.string()).max(20).optional(),
  tags: z.array(z.string()).max(20).optional(),
  inputModes: texts,
  outputModes: texts,
});

const Compaction = z.strictObject({
  compactionInterval: z.int().min(1).default(5),
  eventRetentionSize: integer,
  overlapSize: z.int().min(0).default(2),
  summarizer: z.strictObject({ modelConfig: text, promptTemplate: text }).optional(),
  tokenThreshold: integer,
});

const Declarative = withRules(
  z.strictObject({
    a2aConfig: z.strictObject({ skills: z.array(CardSkill).min(1).optional() }).optional(),
    context: z.strictObject({ compaction: Compaction.optional() }).optional(),
    deployment: deployment({ imageRegistry: text }),
    executeCodeBlocks: flag,
    memory: z.strictObject({ modelConfig: z.string(), ttlDays: positive }).optional(),
    modelConfig: text,
    promptTemplate: z
      .strictObject({
        dataSources: z
          .array(LocalTypedReference.extend({ alias: text }))
          .max(20)
          .optional(),
      })
      .optional(),
    runtime: z.enum(["python", "go"]).default("go"),
    shareTools: flag,
    stream: flag,
    systemMessage: text,
    systemMessageFrom: ValueSource.optional(),
    tools: z.array(Tool).max(20).optional(),
  }),
  exclusive("systemMessage", "systemMessageFrom"),
);

const Byo = z.strictObject({
  deployment: deployment({ image: z.string().min(1).optional(), cmd: text, args: texts, workingDir: text }),
});

function sources(source: z.ZodType): z.ZodType {
  return z.array(source).min(1).max(20).optional();
}

const Skills = z.strictObject({
  refs: sources(z.string()),
  gitRefs: sources(
    z.strictObject({ url: z.string(), ref: z.string().default("main"), name: text, path: text }),
  ),
  s3Refs: sources(
    z.strictObject({
      uri: z
        .string()
        .min(1)
        .regex(/^s3:\/\/.+/, inFormat("s3-uri")),
      name: text,
      region: text,
    }),
  ),
  gitAuthSecretRef: LocalReference.optional(),
  imagePullSecrets: z.array(LocalReference).max(20).optional(),
  initContainer: z.strictObject({ env, resources: POD_FIELDS.resources }).optional(),
  insecureSkipVerify: flag,
});

const AGENT_FIELDS = {
  type: z.enum(["Declarative", "BYO"]).default("Declarative"),
  declarative: Declarative.optional(),
  byo: Byo.optional(),
  allowedNamespaces: AllowedNamespaces.optional(),
  description: text,
  documentationUrl: Uri.optional(),
  iconUrl: Uri.optional(),
  provider: z.strictObject({ organization: z.string().min(1), url: Uri }).optional(),
  sandbox: z.strictObject({ network: z.strictObject({ allowedDomains: texts }).optional() }).optional(),
  skills: Skills.optional(),
  version: text,
};

function hasBlockOfType({ type, declarative, byo }: Fields): SchemaProblem[] {
  if (type === "BYO" && byo === undefined)
    return [needed("byo", "byo-needs-block")];
  if (type !== "Declarative" || declarative !== undefined) return [];
  return byo === undefined
    ? [
        needed("declarative", "declarative-needs-block"),
      ]
    : [
        needed("declarative", "byo-block-needs-type"),
      ];
}

export const AgentSpec = withRules(z.strictObject(AGENT_FIELDS), hasBlockOfType);

const Substrate = z.strictObject({
  snapshotsConfig: z
    .strictObject({ location: z.string().regex(/^gs:\/\//, inFormat("gs-uri")) })
    .optional(),
  workerPoolRef: LocalTypedReference.optional(),
});

export const SandboxAgentSpec = withRules(
  z.strictObject({ ...AGENT_FIELDS, substrate: Substrate.optional() }),
  hasBlockOfType,
  ({ skills }) =>
    skills
      ? [broken(["skills"], "sandbox-forbids-skills")]
      : [],
);

/** Such an agent cannot run whatever it holds, so only its tool entries are checked. */
export const V1alpha1AgentSpec = z.looseObject({ tools: z.array(V1alpha1Tool).optional() });
