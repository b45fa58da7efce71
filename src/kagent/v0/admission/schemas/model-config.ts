import * as z from "zod";
import { textAt, valueAt, type Fields } from "../../../../model/values.js";
import { flag, text, textMap } from "../../../admission/fields.js";
import { broken, needed, withRules, type CrossFieldRule, type SchemaProblem } from "../../../admission/schema-problem.js";
import { Tls } from "./common.js";
import { PROVIDERS, type Provider } from "./providers.js";

const NAMES = PROVIDERS.map(([provider]) => provider);
const READS_WHOLE_SECRET = ["Bedrock", "SAPAICore"];
export const NO_PASSTHROUGH = ["Gemini", "GeminiVertexAI", "AnthropicVertexAI"];

/** The rules that tie a model's other fields to its `provider`. */
export function providerRules(providers: readonly Provider[]): CrossFieldRule[] {
  return [(spec) => blocksMatchProvider(spec, providers), (spec) => secretHasKey(spec, providers)];
}

function blocksMatchProvider(spec: Fields, providers: readonly Provider[]): SchemaProblem[] {
  const chosen = textAt(spec, "provider");
  if (!providers.some(([name]) => name === chosen)) return [];
  return providers.filter(([provider, block]) => provider !== chosen && spec[block] !== undefined).map(
    ([provider, block]) =>
broken([block], { type: "other-provider-block", provider, chosen }),
  );
}

function secretHasKey(spec: Fields, providers: readonly Provider[]): SchemaProblem[] {
  const [secret, key] = [spec.apiKeySecret !== undefined, spec.apiKeySecretKey !== undefined];
  if (key && !secret)
    return [
      needed("apiKeySecret", "api-key-needs-secret"),
    ];
  const provider = textAt(spec, "provider");
  return secret && !key && providers.some(([name]) => name === provider) && !READS_WHOLE_SECRET.includes(provider)
    ? [
        needed("apiKeySecretKey", "api-secret-needs-key"),
      ]
    : [];
}

function passthroughStandsAlone(spec: Fields): SchemaProblem[] {
  if (spec.apiKeyPassthrough !== true) return [];
  const provider = textAt(spec, "provider");
  const rivals = [
    ...(spec.apiKeySecret ? ["apiKeySecret"] : []),
    ...(valueAt(spec, "openAI", "tokenExchange") ? ["tokenExchange"] : []),
    ...(NO_PASSTHROUGH.includes(provider) ? [`provider: ${provider}`] : []),
  ];
  return rivals.length > 0
    ? [
        broken(
          ["apiKeyPassthrough"],
          { type: "passthrough-conflict", settings: rivals }
        ),
      ]
    : [];
}

function exchangeHasSecret(spec: Fields): SchemaProblem[] {
  return valueAt(spec, "openAI", "tokenExchange") && !spec.apiKeySecret
    ? [
        needed("apiKeySecret", "token-exchange-needs-secret"),
      ]
    : [];
}

export const ModelConfigSpec = withRules(
  z.strictObject({
    ...Object.fromEntries(PROVIDERS.map(([, block, schema]) => [block, schema.optional()])),
    model: z.string(),
    provider: z.enum(NAMES).default("OpenAI"),
    apiKeyPassthrough: flag,
    apiKeySecret: text,
    apiKeySecretKey: text,
    defaultHeaders: textMap,
    tls: Tls.optional(),
  }),
  ...providerRules(PROVIDERS),
  passthroughStandsAlone,
  exchangeHasSecret,
);
