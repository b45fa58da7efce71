import type { KeyPath } from "../../../model/location.js";
import { code } from "../../../model/prose.js";
import { nameOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { variablesOf } from "../resolve/variables.js";
import type { ObjectProblem } from "./object-problem.js";

function ignoredFeatures({ spec, runtime }: ResolvedAgent): ObjectProblem[] {
  const [name, other] = runtime === "go" ? ["Go", "python"] : ["Python", "go"];
  const features: [KeyPath | undefined, string][] =
    runtime === "go"
      ? [
          [spec.compaction, ""],
          [spec.executeCodeBlocks, ", though the container still becomes privileged"],
        ]
      : spec.delegates.map(({ isolateSessions }) => [isolateSessions, ""]);
  return features.flatMap(([keys, aside]) => {
    const field = String(keys?.at(-1));
    const message = `The ${name} runtime${spec.runtime ? "" : ", the default here,"} ignores ${code(field)}${aside}.`;
    return keys
      ? [
          {
            rule: "ignored-by-runtime",
            key: field,
            keys,
            message,
            fix: `Remove it, or set ${code(`runtime: ${other}`)}.`,
          },
        ]
      : [];
  });
}

function defaults({ object, spec, runtime }: ResolvedAgent): ObjectProblem[] {
  const problems: ObjectProblem[] = [];
  const main = spec.models[0];
  if (main?.omitted) {
    const message = `${code(object.name)} has no \`modelConfig\`. kagent's documentation promises ${code(DEFAULT_MODEL)}, but its controller appears not to apply that default.`;
    problems.push({
      rule: "model-not-set",
      keys: main.keys,
      message,
      fix: `Write ${code(`modelConfig: ${DEFAULT_MODEL}`)}.`,
    });
  }
  if (!spec.runtime) {
    const message = `${code(object.name)} has no \`runtime\`. The default was Python until kagent 0.9 and is Go from 0.10; this review takes it for ${code(runtime)}.`;
    problems.push({
      rule: "runtime-not-set",
      keys: spec.runtimeKeys,
      message,
      fix: "Write the runtime that you mean.",
    });
  }
  return problems;
}

const KEY_VARIABLES: Readonly<Record<string, string>> = {
  OpenAI: "OPENAI_API_KEY",
  Anthropic: "ANTHROPIC_API_KEY",
};

function keylessModel(cluster: EnvironmentModel, { spec, runtime }: ResolvedAgent): ObjectProblem[] {
  const use = spec.models[0];
  const model = use && cluster.spec(use.target);
  if (!use || model?.is !== "model" || model.apiKey || model.passthrough) return [];
  const variable = KEY_VARIABLES[model.provider];
  const mayHaveIt = (name: string): boolean =>
    variablesOf(cluster, spec.pod).has(name) ||
    spec.pod.envFrom.some(({ subject }) => !cluster.data(subject)?.keys);
  const exits = runtime === "go" && typeof variable === "string" && !mayHaveIt(variable);
  if (!exits && model.provider !== "Gemini") return [];
  const effect = exits
    ? "The Go runtime exits at start without a key, even if the endpoint needs none."
    : "kagent then writes a Deployment that is likely to be refused.";
  const message = `ModelConfig ${code(nameOf(use.target))} has no \`apiKeySecret\`. ${effect}`;
  return [
    {
      rule: "model-without-key",
      key: use.target,
      keys: use.keys,
      message,
      fix: "Give the model a key in a Secret; a made-up one will do for an open endpoint.",
    },
  ];
}

/** What depends on the runtime of a Declarative agent. */
export function runtimeProblems(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  if (agent.spec.type === "BYO" || !agent.spec.hasBlock) return [];
  return [...ignoredFeatures(agent), ...defaults(agent), ...keylessModel(cluster, agent)];
}
