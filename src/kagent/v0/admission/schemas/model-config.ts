import * as z from "zod";
import { textAt, valueAt, type Fields } from "../../../../model/values.js";
import { broken, needed, withRules, type Fault } from "../schema-problem.js";
import { flag, text, textMap, Tls } from "./common.js";
import { PROVIDERS } from "./providers.js";

const NAMES = PROVIDERS.map(([provider]) => provider);
const READS_WHOLE_SECRET = ["Bedrock", "SAPAICore"];
const NO_PASSTHROUGH = ["Gemini", "GeminiVertexAI", "AnthropicVertexAI"];

function blocksMatchProvider(spec: Fields): Fault[] {
  const chosen = textAt(spec, "provider");
  if (!NAMES.includes(chosen)) return [];
  const how = chosen === "OpenAI" ? ", as by default" : "";
  return PROVIDERS.filter(([provider, block]) => provider !== chosen && spec[block] !== undefined).map(
    ([provider, block]) =>
      broken(
        [block],
        `\`${block}\` is set, and \`provider\` is \`${chosen}\`${how}`,
        `Write \`provider: ${provider}\`, or remove the block.`,
      ),
  );
}

function secretHasKey(spec: Fields): Fault[] {
  const [secret, key] = [spec.apiKeySecret !== undefined, spec.apiKeySecretKey !== undefined];
  if (key && !secret)
    return [
      needed("apiKeySecret", "`apiKeySecretKey` has no `apiKeySecret`", "Name the Secret in `apiKeySecret`."),
    ];
  const provider = textAt(spec, "provider");
  return secret && !key && NAMES.includes(provider) && !READS_WHOLE_SECRET.includes(provider)
    ? [
        needed(
          "apiKeySecretKey",
          "`apiKeySecret` has no `apiKeySecretKey`",
          "Name the Secret's key in `apiKeySecretKey`.",
        ),
      ]
    : [];
}

function passthroughStandsAlone(spec: Fields): Fault[] {
  if (spec.apiKeyPassthrough !== true) return [];
  const provider = textAt(spec, "provider");
  const rivals = [
    ...(spec.apiKeySecret ? ["`apiKeySecret`"] : []),
    ...(valueAt(spec, "openAI", "tokenExchange") ? ["`tokenExchange`"] : []),
    ...(NO_PASSTHROUGH.includes(provider) ? [`\`provider: ${provider}\``] : []),
  ];
  return rivals.length > 0
    ? [
        broken(
          ["apiKeyPassthrough"],
          `\`apiKeyPassthrough\` cannot go with ${rivals.join(" or ")}`,
          "Keep one of them.",
        ),
      ]
    : [];
}

function exchangeHasSecret(spec: Fields): Fault[] {
  return valueAt(spec, "openAI", "tokenExchange") && !spec.apiKeySecret
    ? [
        needed(
          "apiKeySecret",
          "`tokenExchange` has no `apiKeySecret`",
          "Name the service account's Secret in `apiKeySecret`.",
        ),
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
