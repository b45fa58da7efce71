import * as z from "zod";
import { nearest } from "../../../../model/nearest.js";
import { flag, text } from "../../../admission/fields.js";
import { broken, inFormat, setTo, withRules } from "../../../admission/schema-problem.js";
import { AnyMap, atMostOne, Digest, distinct, exactlyOne, filled, KeyRef, LocalRef, ModelRef, needs, PolicyRefs } from "./common.js";

const names = distinct(z.array(filled).max(50)).optional();
const HTTP_URL = /^https?:\/\/[^\s]+$/;

const Source = withRules(
  z.strictObject({
    oci: Digest.optional(),
    git: z
      .strictObject({
        url: filled.regex(HTTP_URL, inFormat("http-url")),
        commit: z.string().regex(/^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})$/, inFormat("commit")),
      })
      .optional(),
    bucket: z
      .strictObject({
        s3: z.strictObject({
          endpoint: z.string().regex(HTTP_URL, inFormat("http-url")),
          bucket: filled,
          key: filled,
          versionId: filled,
          region: text,
        }),
      })
      .optional(),
    path: z
      .string()
      .max(1024)
      .refine((path) => !path.startsWith("/") && !path.split("/").includes(".."), inFormat("relative-path"))
      .optional(),
  }),
  exactlyOne("oci", "git", "bucket"),
);

const Server = withRules(
  z.strictObject({ kind: z.string(), name: z.string(), namespace: text, apiGroup: text }),
  ({ kind }) =>
    typeof kind === "string" && kind !== "RemoteMCPServer"
      ? [{ ...broken(["kind"], "only-remote-servers"), ...setTo(nearest(kind, ["RemoteMCPServer"])) }]
      : [],
  ({ apiGroup }) => (apiGroup === undefined ? [] : [broken(["apiGroup"], "server-takes-no-group")]),
);

const Binding = withRules(
  z.strictObject({
    mcp: z.strictObject({ server: Server, tools: names, requireApproval: flag }).optional(),
    subAgent: z.strictObject({ name: filled, description: filled, templateRef: LocalRef }).optional(),
  }),
  exactlyOne("mcp", "subAgent"),
);

const DataSources = z.array(z.strictObject({ name: filled, alias: filled.optional() })).max(20);

export const TemplateSchema = withRules(
  z.strictObject({
    description: text,
    modelConfig: ModelRef.optional(),
    systemPrompt: text,
    systemPromptFrom: KeyRef.optional(),
    promptTemplate: z.strictObject({ dataSources: distinct(DataSources, "name").optional() }).optional(),
    outputSchema: AnyMap.optional(),
    outputSchemaFrom: KeyRef.optional(),
    outputSchemaStrict: flag,
    tools: z.array(Binding).max(50).optional(),
    skills: distinct(z.array(z.strictObject({ name: filled, source: Source })).max(50), "name").optional(),
    plugins: z
      .array(z.strictObject({ source: Source, skills: names }))
      .max(20)
      .optional(),
  }),
  atMostOne("systemPrompt", "systemPromptFrom"),
  atMostOne("outputSchema", "outputSchemaFrom"),
  (spec) =>
    spec.outputSchemaStrict === true && spec.outputSchemaFrom === undefined
      ? needs("outputSchemaStrict", "outputSchema")(spec)
      : [],
);

export const V1AgentSchema = z.strictObject({
  template: withRules(
    z.strictObject({ inline: TemplateSchema.optional(), ref: LocalRef.optional() }),
    exactlyOne("inline", "ref"),
  ),
  harnessRef: LocalRef,
  egressPolicyRefs: PolicyRefs,
});
