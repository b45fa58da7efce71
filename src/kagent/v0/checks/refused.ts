import { normalize } from "node:path/posix";
import type { ClusterObject } from "../../../cluster/cluster.js";
import type { CheckCause, ServerField } from "../../../model/causes/checks.js";
import { flatMap, repeats } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { AgentSpec } from "../read/agent.js";
import type { Named } from "../read/cursor.js";
import type { HostedServerSpec } from "../read/servers.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import type { ObjectProblem } from "../../checks/object-problem.js";

// Objects that the API server stores and the controllers then refuse.

function refusal(rule: string, { name, keys }: Named, cause: CheckCause): ObjectProblem {
  return {
    rule,
    key: name,
    keys,
    cause,
    rejectsAgent: true,
    atMost: hasPlaceholder(name) ? "warning" : undefined,
  };
}

function repeated(items: readonly Named[]): Named[] {
  return flatMap(
    repeats(items, ({ name }) => name),
    (group) => group.slice(1, 2),
  );
}

export function serviceName({ name }: ClusterObject): ObjectProblem[] {
  // The API server itself refuses what is not even a valid object name.
  if (!/^[a-z\d]([a-z\d.-]*[a-z\d])?$/.test(name) || /^[a-z][a-z\d-]{0,62}$/.test(name)) return [];
  return [{ cause: { type: "name-unusable" }, keys: ["metadata", "name"] }];
}

function incomplete({ hasBlock, type, prompt, pod, keys, models }: AgentSpec): ObjectProblem[] {
  const rule = "agent-incomplete";
  if (!hasBlock) return [];
  if (type === "BYO")
    return pod.image ? [] : [refusal(rule, { name: "image", keys }, { type: "agent-without-image" })];
  if (!prompt || prompt.from || prompt.inline) return [];
  // With no model either, it is most likely applied over an agent that was made elsewhere.
  const norModel = Boolean(models[0]?.omitted);
  const problem = refusal(
    rule,
    { name: "prompt", keys: prompt.keys },
    { type: "agent-without-prompt", norModel },
  );
  return [norModel ? { ...problem, rejectsAgent: false, atMost: "warning" } : problem];
}

function containers({ pod }: AgentSpec): ObjectProblem[] {
  return repeated([{ name: "kagent", keys: pod.keys }, ...pod.sidecars]).map((container) =>
    refusal("container-name", container, { type: "container-name", name: container.name }),
  );
}

function skills({ skills: { items } }: AgentSpec): ObjectProblem[] {
  const climbs = (path: string): boolean => path.startsWith("/") || /^\.\.(\/|$)/.test(normalize(path));
  const refuse = (
    type: Extract<CheckCause["type"], `skill-${string}`>,
    found: readonly Named[],
  ): ObjectProblem[] => found.map((skill) => refusal("skill-name", skill, { type, name: skill.name }));
  return [
    ...refuse("skill-folder-shared", repeated(items)),
    ...refuse(
      "skill-folder-invalid",
      items.filter(({ name }) => !/^[\w.-]+$/.test(name) || /^\.\.?$/.test(name)),
    ),
    ...refuse(
      "skill-path-escapes",
      items.filter(({ path }) => path && climbs(path)),
    ),
  ];
}

export function agentRefusals(spec: AgentSpec): ObjectProblem[] {
  return [...incomplete(spec), ...containers(spec), ...skills(spec)];
}

export function unusableModels(cluster: EnvironmentModel, { spec, runtime }: ResolvedAgent): ObjectProblem[] {
  return flatMap(spec.models, ({ target, keys }): ObjectProblem[] => {
    const model = cluster.spec(target);
    const use = { name: target, keys };
    if (model?.is !== "model") return [];
    if (model.missingBlock)
      return [
        refusal("model-unusable", use, {
          type: "model-without-block",
          model: target,
          block: model.missingBlock,
        }),
      ];
    if (model.provider !== "Foundry" || runtime !== "python") return [];
    const problem = refusal("model-unusable", use, { type: "model-needs-go", model: target });
    return [{ ...problem, atMost: spec.runtime ? undefined : "warning" }];
  });
}

export function serverRefusals({ transport, hasTargetPort, pod }: HostedServerSpec): ObjectProblem[] {
  const lacks = (field: ServerField, keys: KeyPath): ObjectProblem[] => [
    { cause: { type: "server-incomplete", field }, key: field, keys },
  ];
  return [
    ...(transport.name ? [] : lacks("transportType", transport.keys)),
    ...(transport.name === "http" && !hasTargetPort ? lacks("httpTransport.targetPort", transport.keys) : []),
    ...(pod.image || /^(npx|uvx)$/.test(pod.command[0]?.name ?? "")
      ? []
      : lacks("deployment.image", pod.keys)),
  ];
}
