import { dataNamed } from "../../../cluster/cluster.js";
import type { Refused } from "../../../model/causes/compile.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { isRecord, recordAt, textAt, valueAt } from "../../../model/values.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { ModelSpec } from "../../v0/read/model.js";
import type { CompiledAgent } from "../resolve/agent.js";
import { failure, fieldOf, isVendorRuntime, refuses, type PartProblem, type Use } from "./part-problem.js";

const UNSUPPORTED_PROVIDERS = ["GeminiVertexAI", "AnthropicVertexAI", "SAPAICore"];
const BEDROCK_KEY = "AWS_BEARER_TOKEN_BEDROCK";

/** For each runtime and provider that it takes: the provider's block, then the fields that may be set in it. */
const VENDOR_SETTINGS = new Map([
  ["claude Anthropic", ["anthropic", "baseUrl"]],
  ["claude Bedrock", ["bedrock", "region"]],
  ["codex OpenAI", ["openAI", "baseUrl", "apiFormat"]],
  ["codex Bedrock", ["bedrock", "region"]],
]);
const SCHEMA_DEFAULTS = new Map<string, unknown>([
  ["promptCaching", false],
  ["cacheTTL", "5m"],
]);

function vendorProblems(agent: CompiledAgent, model: Use<ModelSpec>): PartProblem[] {
  const { object, spec } = model;
  const { name, body, provenance } = object;
  const [block, ...allowed] = VENDOR_SETTINGS.get(`${agent.runtime} ${spec.provider}`) ?? [];
  if (block === undefined) {
    const isCertain = provenance !== "assumed" && !hasPlaceholder(spec.provider);
    return [refuses(agent, model.namedAt, { refused: "provider", name, detail: spec.provider }, isCertain)];
  }
  // The settings of the chart's model differ between its releases.
  const refuse = (refused: Refused, path: string[], isCertain = true): PartProblem =>
    refuses(
      agent,
      fieldOf(model, ["spec", ...path]),
      { refused, name, detail: path.join(".") },
      isCertain && provenance === "manifest",
    );
  const problems = Object.entries(recordAt(body, "spec", block))
    .filter(
      ([field, value]) => value !== null && !allowed.includes(field) && SCHEMA_DEFAULTS.get(field) !== value,
    )
    .map(([field]) => refuse("model-field", [block, field]));
  if (Object.keys(recordAt(body, "spec", "defaultHeaders")).length > 0)
    problems.push(refuse("model-field", ["defaultHeaders"]));
  if (isRecord(valueAt(body, "spec", "tls")))
    problems.push(refuse("model-field", ["tls"], spec.tls.verifyOff !== undefined));
  if (spec.passthrough) problems.push(refuse("model-field", [String(spec.passthrough.at(-1))]));
  const format = textAt(body, "spec", "openAI", "apiFormat");
  if (block === "openAI" && format !== "responses")
    problems.push(refuse("api-format", [block, "apiFormat"], !hasPlaceholder(format)));
  if (agent.runtime === "codex" && block === "bedrock" && !/(^|[./])gpt-/.test(spec.model))
    problems.push(refuse("bedrock-model", ["model"], !hasPlaceholder(spec.model)));
  return problems;
}

function unusable(cluster: EnvironmentModel, use: Use<ModelSpec>): PartProblem | undefined {
  const { provider, apiKey, missingBlock } = use.spec;
  const model = use.object.subject;
  const problem = { ...fieldOf(use, ["spec", "provider"]), rule: "model-unusable", key: model };
  if (UNSUPPORTED_PROVIDERS.includes(provider))
    return { ...problem, ...failure(true), cause: { type: "provider-unsupported", model, provider } };
  const keys = provider === "Bedrock" && apiKey ? dataNamed(cluster, apiKey.subject)?.keys : undefined;
  if (keys && !keys.includes(BEDROCK_KEY))
    return {
      ...problem,
      ...failure(true),
      cause: { type: "bedrock-without-token", model, key: BEDROCK_KEY },
    };
  // 0.x refuses this. That 1.0 does has not been seen.
  return missingBlock === undefined
    ? undefined
    : { ...problem, ...failure(false), cause: { type: "model-without-block", model, block: missingBlock } };
}

export function modelProblems(
  cluster: EnvironmentModel,
  agent: CompiledAgent,
  models: readonly Use<ModelSpec>[],
): PartProblem[] {
  const modelless = agent.runtime === "byo" ? [] : agent.members.filter(({ spec }) => !spec.model);
  return [
    // A Harness that we cannot see may be `byo`.
    ...modelless.map(({ object, spec }): PartProblem => ({
      holder: object,
      keys: spec.keys,
      ...failure(agent.harness !== undefined),
      rule: "agent-incomplete",
      key: "model",
      cause: { type: "template-without-model" },
    })),
    ...models.flatMap(
      (model) => unusable(cluster, model) ?? (isVendorRuntime(agent) ? vendorProblems(agent, model) : []),
    ),
  ];
}
