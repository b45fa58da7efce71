import { normalize } from "node:path/posix";
import { groupBy } from "../../../model/collections.js";
import { code, type Prose } from "../../../model/prose.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { nameOf } from "../../../model/subject.js";
import type { ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Named } from "../read/cursor.js";
import type { HostedServerSpec } from "../read/servers.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { REFUSED } from "../resolve/check-references.js";
import type { ObjectProblem } from "./object-problem.js";

// Objects that the API server stores and the controllers then refuse.

function refusal(rule: string, { name, keys }: Named, message: Prose, fix: Prose): ObjectProblem {
  return {
    rule,
    key: name,
    keys,
    message: `${message} ${REFUSED}`,
    fix,
    atMost: hasPlaceholder(name) ? "warning" : undefined,
  };
}

function repeated(items: readonly Named[]): Named[] {
  return [...groupBy(items, ({ name }) => name).values()].flatMap((group) => group.slice(1, 2));
}

export function serviceName({ name }: ClusterObject): ObjectProblem[] {
  // The API server itself refuses what is not even a valid object name.
  if (!/^[a-z\d]([a-z\d.-]*[a-z\d])?$/.test(name) || /^[a-z][a-z\d-]{0,62}$/.test(name)) return [];
  const message = `${code(name)} becomes the name of a Service, which the API server will refuse, so nothing can reach it.`;
  return [
    {
      rule: "name-unusable",
      keys: ["metadata", "name"],
      message,
      fix: "Start it with a letter, use no dot, and keep it to 63 characters.",
    },
  ];
}

function incomplete({ object, spec }: ResolvedAgent): ObjectProblem[] {
  const { prompt, pod, keys } = spec;
  const name = code(object.name);
  if (!spec.hasBlock) return [];
  if (spec.type === "BYO") {
    return pod.image
      ? []
      : [
          refusal(
            "agent-incomplete",
            { name: "image", keys },
            `${name} is BYO and has no image.`,
            "Set `byo.deployment.image`.",
          ),
        ];
  }
  if (!prompt || prompt.from || prompt.inline) return [];
  const problem = refusal(
    "agent-incomplete",
    { name: "prompt", keys: prompt.keys },
    `${name} has no prompt.`,
    "Set `systemMessage` or `systemMessageFrom`.",
  );
  // With no model either, it is most likely applied over an agent that was made elsewhere.
  const message = `${name} has neither a prompt nor a model. Unless it is applied over an agent that exists, kagent will not accept it.`;
  return [spec.models[0]?.omitted ? { ...problem, message, atMost: "warning" } : problem];
}

function containers({ spec: { pod } }: ResolvedAgent): ObjectProblem[] {
  return repeated([{ name: "kagent", keys: pod.keys }, ...pod.sidecars]).map((container) =>
    refusal(
      "container-name",
      container,
      `The pod would have two containers named ${code(container.name)}.`,
      "Rename the extra container.",
    ),
  );
}

function skills({
  spec: {
    skills: { items },
  },
}: ResolvedAgent): ObjectProblem[] {
  const rule = "skill-name";
  const climbs = (path: string): boolean => path.startsWith("/") || /^\.\.(\/|$)/.test(normalize(path));
  return [
    ...repeated(items).map((skill) =>
      refusal(
        rule,
        skill,
        `Two skills would share the folder ${code(skill.name)}.`,
        "Give one a `name` of its own.",
      ),
    ),
    ...items
      .filter(({ name }) => !/^[\w.-]+$/.test(name) || /^\.\.?$/.test(name))
      .map((skill) =>
        refusal(
          rule,
          skill,
          `${code(skill.name)} cannot be a skill's folder.`,
          "Give it a `name` of letters, digits, `.`, `_` and `-`.",
        ),
      ),
    ...items
      .filter(({ path }) => path && climbs(path))
      .map((skill) =>
        refusal(
          rule,
          skill,
          `The \`path\` of skill ${code(skill.name)} leaves its repository.`,
          "Make it relative to the repository's root.",
        ),
      ),
  ];
}

function models(cluster: EnvironmentModel, { spec, runtime }: ResolvedAgent): ObjectProblem[] {
  return spec.models.flatMap(({ target, keys }): ObjectProblem[] => {
    const model = cluster.spec(target);
    const use = { name: target, keys };
    const name = `ModelConfig ${code(nameOf(target))}`;
    if (model?.is !== "model") return [];
    if (model.missingBlock)
      return [
        refusal(
          "model-unusable",
          use,
          `${name} has no ${code(model.missingBlock)} block, which its provider needs.`,
          "Add the block.",
        ),
      ];
    if (model.provider !== "Foundry" || runtime !== "python") return [];
    const problem = refusal(
      "model-unusable",
      use,
      `${name} uses Foundry, which the Python runtime lacks.`,
      "Set `runtime: go`.",
    );
    return [{ ...problem, atMost: spec.runtime ? undefined : "warning" }];
  });
}

export function agentRefusals(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  return [...incomplete(agent), ...containers(agent), ...skills(agent), ...models(cluster, agent)];
}

export function serverRefusals(
  { name }: ClusterObject,
  { transport, hasTargetPort, pod }: HostedServerSpec,
): ObjectProblem[] {
  const lacks = (field: string, keys: ObjectProblem["keys"], fix: Prose): ObjectProblem => ({
    rule: "server-incomplete",
    key: field,
    keys,
    message: `MCPServer ${code(name)} has no ${code(field)}, so kmcp will not run it.`,
    fix,
  });
  return [
    ...(transport.name ? [] : [lacks("transportType", transport.keys, "Set it to `stdio` or `http`.")]),
    ...(transport.name === "http" && !hasTargetPort
      ? [lacks("httpTransport.targetPort", transport.keys, "Set it to `deployment.port`.")]
      : []),
    ...(pod.image || /^(npx|uvx)$/.test(pod.command[0]?.name ?? "")
      ? []
      : [lacks("deployment.image", pod.keys, "Set it, or make `cmd` `npx` or `uvx`.")]),
  ];
}
