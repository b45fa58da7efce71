import * as z from "zod";
import { textAt, type Fields } from "../../../../model/values.js";
import { flag, positive, text, textMap } from "../../../admission/fields.js";
import { broken, inFormat, missingField, unconfirmed, withRules, type CrossFieldRule, type SchemaProblem } from "../../../admission/schema-problem.js";
import { NO_PASSTHROUGH, providerRules } from "../../../v0/admission/schemas/model-config.js";
import { oneEndpoint, PROVIDERS, type Provider } from "../../../v0/admission/schemas/providers.js";
import { AllowedNamespaces } from "../../../v0/admission/schemas/common.js";
import { ActorJwt, AnyMap, atMostOne, SecretKey, VerifyOnlyTls } from "./common.js";

const NO_ACTOR_JWT = [...NO_PASSTHROUGH, "Bedrock", "Ollama", "SAPAICore"];

/** How 1.0 changed a provider's block of 0.x. */
const CHANGED_BLOCKS: Readonly<Record<string, (fields: z.ZodRawShape) => z.ZodObject>> = {
  openAI: (fields) =>
    withRules(
      z.strictObject(fields).omit({ tokenExchange: true }),
      atMostOne("maxTokens", "maxCompletionTokens"),
      probablyPositive("n", "timeout"),
    ),
  anthropic: (fields) =>
    z.strictObject({
      ...fields,
      promptCaching: z.boolean().default(false),
      cacheTTL: z.enum(["5m", "1h"]).default("5m"),
    }),
  azureOpenAI: (fields) =>
    withRules(
      z.strictObject({
        ...fields,
        apiVersion: text,
        apiFormat: z.enum(["chatCompletions", "responses"]).default("chatCompletions"),
      }),
      ({ apiVersion, apiFormat }) =>
        apiVersion === undefined && apiFormat !== "responses" ? [missingField(["apiVersion"])] : [],
      probablyPositive("maxTokens"),
    ),
  bedrock: (fields) => z.strictObject({ ...fields, additionalModelRequestFields: AnyMap.optional() }),
  foundry: (fields) =>
    withRules(
      z.strictObject({ ...fields, apiFormat: z.enum(["OpenAI", "Anthropic"]).default("OpenAI") }),
      oneEndpoint,
    ),
};

const V1_PROVIDERS: readonly Provider[] = [
  ...PROVIDERS.map(([name, block, schema]): Provider => [name, block, CHANGED_BLOCKS[block]?.(schema.shape) ?? schema]),
  [
    "Mistral",
    "mistral",
    z.strictObject({ baseUrl: text, temperature: text, topP: text, maxTokens: positive, timeout: positive }),
  ],
];
const ProviderName = z.enum(V1_PROVIDERS.map(([name]) => name));

function probablyPositive(...names: string[]): CrossFieldRule {
  return (fields) =>
    names
      .filter((name) => typeof fields[name] === "number" && fields[name] < 1)
      .map((name) =>
        unconfirmed(broken([name], { type: "out-of-range", side: "least", limit: 1, unit: undefined })),
      );
}

function providerTakesCredential(spec: Fields): SchemaProblem[] {
  const provider = textAt(spec, "provider");
  return [
    ...(spec.tokenPassthrough === true && NO_PASSTHROUGH.includes(provider) ? ["tokenPassthrough"] : []),
    ...(spec.actorJwt !== undefined && NO_ACTOR_JWT.includes(provider) ? ["actorJwt"] : []),
  ].map((name) => broken([name], { type: "passthrough-conflict", settings: [`provider: ${provider}`] }));
}

export const V1ModelSchema = withRules(
  z.strictObject({
    ...Object.fromEntries(V1_PROVIDERS.map(([, block, schema]) => [block, schema.optional()])),
    model: z.string(),
    provider: ProviderName.default("OpenAI"),
    apiKeySecret: text,
    apiKeySecretKey: text,
    tokenPassthrough: flag,
    actorJwt: ActorJwt.optional(),
    allowedNamespaces: AllowedNamespaces.optional(),
    defaultHeaders: textMap,
    stream: z.boolean().default(true),
    tls: VerifyOnlyTls.optional(),
  }),
  ...providerRules(V1_PROVIDERS),
  atMostOne("apiKeySecret", "tokenPassthrough", "actorJwt"),
  providerTakesCredential,
);

export const ModelProviderSchema = withRules(
  z.strictObject({
    type: ProviderName,
    endpoint: z
      .string()
      .regex(/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/, inFormat("base-url"))
      .optional(),
    discoveryAuth: z.strictObject({ secretRef: SecretKey }).optional(),
    modelConfigTemplate: z
      .strictObject({
        allowedNamespaces: AllowedNamespaces.optional(),
        auth: withRules(
          z.strictObject({ secretRef: SecretKey.optional(), tokenPassthrough: flag, actorJwt: ActorJwt.optional() }),
          atMostOne("secretRef", "tokenPassthrough", "actorJwt"),
        ).optional(),
      })
      .optional(),
  }),
  ({ type }) =>
    type !== "OpenAI" && ProviderName.safeParse(type).success ? [broken(["type"], "only-openai-is-listed")] : [],
);
