import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import { flatMap } from "../../../model/collections.js";
import { valueAt } from "../../../model/values.js";
import { spanOf, unlessPinned } from "../../chart/behaviour.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import { promptVariables } from "../../checks/prompts.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Runtime } from "../read/agent.js";
import { agentOf, isTokenHeader, type ResolvedAgent } from "../resolve/agent.js";

function withoutToolNames(
  { installation }: EnvironmentModel,
  { object, spec }: ResolvedAgent,
): ObjectProblem[] {
  const span = spanOf(installation, "python-needs-tool-names");
  if (!span) return [];
  return spec.servers
    .filter(({ toolNamesKeys }) => valueAt(object.body, ...toolNamesKeys) === undefined)
    .map(({ target, keys }) => ({
      cause: { type: "tool-names-required", server: target, fixedIn: span.before },
      key: target,
      keys,
      atMost: unlessPinned(installation),
    }));
}

function wordsInBraces(
  { installation }: EnvironmentModel,
  { object, spec, prompt }: ResolvedAgent,
): ObjectProblem[] {
  const span = spanOf(installation, "python-looks-up-braces");
  if (!span || !prompt || !spec.prompt) return [];
  const variables = promptVariables(object, prompt);
  if (variables.length === 0) return [];
  return [
    {
      rule: "prompt-variable",
      cause: {
        type: "python-prompt-variable",
        variables: prompt.secret ? undefined : variables,
        fixedIn: span.before,
      },
      keys: spec.prompt.keys,
    },
  ];
}

function ignoredHeaders({ installation }: EnvironmentModel, { spec }: ResolvedAgent): ObjectProblem[] {
  const span = spanOf(installation, "go-ignores-allowed-headers");
  if (!span) return [];
  return spec.servers
    .filter(({ allowedHeaders }) => allowedHeaders.length > 0)
    .map(({ target, keys }) => ({
      rule: "ignored-by-runtime",
      cause: { type: "allowed-headers-ignored", server: target, fixedIn: span.before },
      key: `allowedHeaders ${target}`,
      keys: [...keys, "allowedHeaders"],
    }));
}

function ignoredPropagation(
  { installation }: EnvironmentModel,
  { spec, switches }: ResolvedAgent,
  runtime: Runtime,
): ObjectProblem[] {
  const span = spanOf(installation, "token-propagation-incomplete");
  if (!span || !switches.propagateToken || (runtime === "python" && spec.delegates.length === 0)) return [];
  return [
    {
      rule: "ignored-by-runtime",
      cause: { type: "token-propagation-ignored", runtime, fixedIn: span.before },
      key: `KAGENT_PROPAGATE_TOKEN ${runtime}`,
      keys: switches.propagateToken,
    },
  ];
}

function droppedPrompt(cluster: EnvironmentModel, { spec }: ResolvedAgent): ObjectProblem[] {
  const [span, use] = [spanOf(cluster.installation, "go-drops-prompt"), spec.models[0]];
  const model = span && use && cluster.spec(use.target);
  if (
    !span ||
    !use ||
    model?.is !== "model" ||
    !pitfallCatalogue().promptlessProviders.includes(model.provider)
  )
    return [];
  return [
    { cause: { type: "prompt-dropped", provider: model.provider, fixedIn: span.before }, keys: use.keys },
  ];
}

function passesTokenOn({ spec, switches }: ResolvedAgent): boolean {
  return (
    switches.propagateToken !== undefined ||
    spec.servers.some(({ allowedHeaders }) => allowedHeaders.some(({ name }) => isTokenHeader(name)))
  );
}

function stoppedToken(cluster: EnvironmentModel, { spec, switches }: ResolvedAgent): ObjectProblem[] {
  if (switches.propagateToken) return [];
  return flatMap(spec.delegates, ({ target, headers, keys }): ObjectProblem[] => {
    const subAgent = agentOf(cluster, target);
    if (!subAgent || !passesTokenOn(subAgent) || headers.some(({ name }) => isTokenHeader(name))) return [];
    return [
      { cause: { type: "token-not-passed-on", subAgent: target }, key: target, keys: [...keys, "name"] },
    ];
  });
}

function memoryWithoutTable({ installation }: EnvironmentModel, { spec }: ResolvedAgent): ObjectProblem[] {
  if (!spec.memory || installation.vectorEnabled !== false) return [];
  return [{ rule: "memory-without-vectors", cause: { type: "memory-without-table" }, keys: spec.memory }];
}

/** What the runtime of the installed release does with an agent that is Accepted. */
export function runtimePitfalls(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  const runtime = spanOf(cluster.installation, "go-runtime") ? agent.runtime : "python";
  return [
    ...(runtime === "python"
      ? [...withoutToolNames(cluster, agent), ...wordsInBraces(cluster, agent)]
      : [...ignoredHeaders(cluster, agent), ...droppedPrompt(cluster, agent)]),
    ...ignoredPropagation(cluster, agent, runtime),
    ...stoppedToken(cluster, agent),
    ...memoryWithoutTable(cluster, agent),
  ];
}
