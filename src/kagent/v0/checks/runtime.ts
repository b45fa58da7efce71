import { dataNamed } from "../../../cluster/cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { DEFAULT_MODEL, type AgentSpec } from "../read/agent.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { variablesOf } from "../resolve/variables.js";
import type { ObjectProblem } from "../../checks/object-problem.js";

function hasRuntime({ type, hasBlock }: AgentSpec): boolean {
  return type !== "BYO" && hasBlock;
}

/** What depends on the runtime of a Declarative agent. */
export function runtimeProblems({ spec, runtime }: ResolvedAgent): ObjectProblem[] {
  if (!hasRuntime(spec)) return [];
  const ignored =
    runtime === "go"
      ? [spec.compaction, spec.executeCodeBlocks]
      : spec.delegates.map(({ isolateSessions }) => isolateSessions);
  const problems = ignored
    .filter((keys) => keys !== undefined)
    .map((keys): ObjectProblem => {
      const field = String(keys.at(-1));
      return {
        cause: { type: "ignored-by-runtime", field, runtime, isDefault: !spec.runtime },
        key: field,
        keys,
      };
    });
  const main = spec.models[0];
  if (main?.omitted)
    problems.push({ cause: { type: "model-not-set", promised: DEFAULT_MODEL }, keys: main.keys });
  if (!spec.runtime) problems.push({ cause: { type: "runtime-not-set", runtime }, keys: spec.runtimeKeys });
  return problems;
}

const KEY_VARIABLES: Readonly<Record<string, string>> = {
  OpenAI: "OPENAI_API_KEY",
  Anthropic: "ANTHROPIC_API_KEY",
};

export function keylessModel(cluster: EnvironmentModel, { spec, runtime }: ResolvedAgent): ObjectProblem[] {
  const use = hasRuntime(spec) ? spec.models[0] : undefined;
  const model = use && cluster.spec(use.target);
  if (!use || model?.is !== "model" || model.apiKey || model.passthrough || model.tokenExchange) return [];
  const variable = KEY_VARIABLES[model.provider];
  const mayHaveIt = (name: string): boolean =>
    variablesOf(cluster, spec.pod).has(name) ||
    spec.pod.envFrom.some(({ subject }) => !dataNamed(cluster, subject)?.keys);
  const needsIt = runtime === "go" || model.provider === "OpenAI";
  const lacksIt = needsIt && typeof variable === "string" && !mayHaveIt(variable);
  if (!lacksIt && model.provider !== "Gemini") return [];
  const fails = !lacksIt ? "to-deploy" : runtime === "go" ? "at-start" : "at-first-request";
  return [
    { cause: { type: "model-without-key", model: use.target, fails }, key: use.target, keys: use.keys },
  ];
}
