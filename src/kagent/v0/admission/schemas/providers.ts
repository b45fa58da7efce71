import * as z from "zod";
import type { Fields } from "../../../../model/values.js";
import { flag, integer, LocalReference, positive, text, textMap, texts } from "../../../admission/fields.js";
import { bothSet, exclusive, needed, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";

const SAMPLING = { temperature: text, topP: text };
const VERTEX = { ...SAMPLING, projectID: z.string(), location: z.string(), stopSequences: texts, topK: text };

const TokenExchange = withRules(
  z.strictObject({
    type: z.enum(["GDCHServiceAccount"]),
    gdchServiceAccount: z.strictObject({ audience: z.string() }).optional(),
  }),
  ({ type, gdchServiceAccount }) =>
    type === "GDCHServiceAccount" && !gdchServiceAccount
      ? [
          needed("gdchServiceAccount", "token-exchange-needs-account"),
        ]
      : [],
);

const OpenAI = withRules(
  z.strictObject({
    ...SAMPLING,
    apiFormat: z.enum(["chatCompletions", "responses"]).default("chatCompletions"),
    baseUrl: text,
    frequencyPenalty: text,
    maxCompletionTokens: positive,
    maxTokens: positive,
    n: integer,
    organization: text,
    presencePenalty: text,
    reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh"]).optional(),
    seed: integer,
    timeout: integer,
    tokenExchange: TokenExchange.optional(),
  }),
  exclusive("maxTokens", "maxCompletionTokens"),
);

const Bedrock = z.strictObject({
  region: z.string(),
  additionalModelRequestFields: z.unknown().optional(),
  cacheTTL: z.enum(["5m", "1h"]).default("5m"),
  connectTimeout: positive,
  readTimeout: positive,
  promptCaching: z.boolean().default(false),
  guardrail: z
    .strictObject({
      identifier: z.string().min(1).max(2048),
      version: z.string().min(1).max(8),
      trace: z.enum(["disabled", "enabled", "enabled_full"]).default("disabled"),
    })
    .optional(),
});

export function oneEndpoint({ endpoint, endpointFrom }: Fields): SchemaProblem[] {
  if (endpoint && endpointFrom)
    return [bothSet("endpoint", "endpointFrom")];
  return endpoint || endpointFrom
    ? []
    : [needed("endpoint", "foundry-needs-endpoint")];
}

const Foundry = withRules(
  z.strictObject({
    deployment: z.string(),
    apiVersion: z.string().default("2024-10-21"),
    endpoint: text,
    endpointFrom: LocalReference.extend({ key: z.string(), optional: flag }).optional(),
  }),
  oneEndpoint,
);

/** A value of `provider`, with the block that only it may have. */
export type Provider = readonly [provider: string, block: string, schema: z.ZodObject];

export const PROVIDERS: readonly Provider[] = [
  ["OpenAI", "openAI", OpenAI],
  [
    "Anthropic",
    "anthropic",
    z.strictObject({ ...SAMPLING, baseUrl: text, maxTokens: integer, topK: integer }),
  ],
  [
    "AzureOpenAI",
    "azureOpenAI",
    z.strictObject({
      ...SAMPLING,
      apiVersion: z.string(),
      azureEndpoint: z.string(),
      azureAdToken: text,
      azureDeployment: text,
      maxTokens: integer,
    }),
  ],
  ["Ollama", "ollama", z.strictObject({ host: text, options: textMap })],
  ["Gemini", "gemini", z.strictObject({ maxOutputTokens: positive })],
  [
    "GeminiVertexAI",
    "geminiVertexAI",
    z.strictObject({ ...VERTEX, candidateCount: integer, maxOutputTokens: positive, responseMimeType: text }),
  ],
  ["AnthropicVertexAI", "anthropicVertexAI", z.strictObject({ ...VERTEX, maxTokens: integer })],
  ["Bedrock", "bedrock", Bedrock],
  [
    "SAPAICore",
    "sapAICore",
    z.strictObject({ baseUrl: z.string(), authUrl: text, resourceGroup: z.string().default("default") }),
  ],
  ["Foundry", "foundry", Foundry],
];
