import { repeats } from "../../../model/collections.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { nameOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Named } from "../../v0/read/cursor.js";
import type { SubAgentBinding } from "../read/template.js";
import type { CompiledAgent, Member } from "../resolve/agent.js";
import { failure, isVendorRuntime, refuses, type PartProblem } from "./part-problem.js";

/** kagent allows one level, and each template and each name once. */
function shapeProblems(root: Member, { object: holder, spec, via }: Member): PartProblem[] {
  const repeated = (by: "name" | "template", nameIn: (binding: SubAgentBinding) => Named): PartProblem[] =>
    repeats(spec.subAgents.map(nameIn), ({ name }) => name).flatMap((group) =>
      group.slice(1, 2).map(({ name, keys }): PartProblem => ({
        holder,
        keys,
        ...failure(true),
        key: `${by} ${name}`,
        cause: { type: "sub-agent-repeated", name, repeats: by },
      })),
    );
  return [
    ...spec.subAgents.flatMap(({ target, keys }): PartProblem[] => {
      const problem = { holder, keys, key: target, ...failure(true) };
      const above = [root.object.subject, ...via];
      if (above.includes(target))
        return [
          {
            ...problem,
            cause: {
              type: "delegation-cycle",
              path: [holder.subject, ...above.slice(above.indexOf(target))],
            },
          },
        ];
      if (via.length !== 1) return [];
      const cause = { type: "sub-agent-nested", parent: holder.subject, child: target } as const;
      return [{ ...problem, rule: "delegation-too-deep", cause }];
    }),
    ...repeated("name", ({ name }) => name),
    ...repeated("template", ({ target, keys }) => ({ name: nameOf(target), keys })),
  ];
}

function modelAccess(cluster: EnvironmentModel, { spec }: Member): string | undefined {
  const model = spec.model && cluster.spec(spec.model.target);
  return model?.is === "model"
    ? [model.provider, model.apiKey?.subject, model.apiKey?.key].join(" ")
    : undefined;
}

function vendorLimits(
  cluster: EnvironmentModel,
  agent: CompiledAgent,
  root: Member,
  member: Member,
): PartProblem[] {
  const { object: holder, spec } = member;
  const [extra] = [...spec.bindings, ...spec.skills, ...spec.plugins];
  const [own, roots] = [modelAccess(cluster, member), modelAccess(cluster, root)];
  const { name } = holder;
  return [
    ...(extra ? [refuses(agent, { holder, keys: extra.keys }, { refused: "sub-agent-extras", name })] : []),
    ...(spec.model && own && roots && own !== roots
      ? [
          refuses(
            agent,
            { holder, keys: spec.model.keys },
            { refused: "sub-agent-model", name },
            !hasPlaceholder(own + roots),
          ),
        ]
      : []),
  ];
}

export function subAgentProblems(cluster: EnvironmentModel, agent: CompiledAgent): PartProblem[] {
  const [root, ...below] = agent.members;
  if (!root || root.spec.subAgents.length === 0) return [];
  return [
    ...agent.members.flatMap((member) => shapeProblems(root, member)),
    ...(isVendorRuntime(agent) ? below.flatMap((member) => vendorLimits(cluster, agent, root, member)) : []),
  ];
}
