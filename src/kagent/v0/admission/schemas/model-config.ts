import * as z from "zod";
import { textAt, valueAt, type Fields } from "../../../../model/values.js";
import { flag, text, textMap } from "../../../admission/fields.js";
import { broken, needed, withRules, type SchemaProblem } from "../../../admission/schema-problem.js";
import { Tls } from "./common.js";
import { PROVIDERS } from "./providers.js";

const NAMES = PROVIDERS.map(([provider]) => provider);
const READS_WHOLE_SECRET = ["Bedrock", "SAPAICore"];
const NO_PASSTHROUGH = ["Gemini", "GeminiVertexAI", "AnthropicVertexAI"];

function blocksMatchProvider(spec: Fields): SchemaProblem[] {
  const chosen = textAt(spec, "provider");
  if (!NAMES.includes(chosen)) return [];
  return PROVIDERS.filter(([provider, block]) => provider !== chosen && spec[block] !== undefined).map(
    ([provider, block]) =>
broken([block], { type: "other-provider-block", provider, chosen }),
  );
}

function secretHasKey(spec: Fields): SchemaProblem[] {
  const [secret, key] = [spec.apiKeySecret !== undefined, spec.apiKeySecretKey !== undefined];
  if (key && !secret)
    return [
      needed("apiKeySecret", "api-key-needs-secret"),
    ];
  const provider = textAt(spec, "provider");
  return secret && !key && NAMES.includes(provider) && !READS_WHOLE_SECRET.includes(provider)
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
  blocksMatchProvider,
  secretHasKey,
  passthroughStandsAlone,
  exchangeHasSecret,
);
