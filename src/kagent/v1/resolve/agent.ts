import { NO_KEYS, type Cluster, type ClusterObject } from "../../../cluster/cluster.js";
import { query } from "../../../model/query-cache.js";
import type { Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { renderPrompt, type Prompt } from "../../v0/resolve/prompt.js";
import { resolveServer, type Server } from "../../v0/resolve/server.js";
import type { HarnessRuntime, HarnessSpec } from "../read/harness.js";
import type { PolicySpec } from "../read/policy.js";
import { readAs, type Read, type V1AgentSpec } from "../read/read.js";
import type { Binding, SubAgentBinding, Target, TemplateSpec } from "../read/template.js";

/** The root template of an Agent, or one of its sub-agents. */
export interface Member extends Read<TemplateSpec> {
  /** The templates through which it is reached, ending with itself. Empty for the root. */
  readonly via: readonly Subject[];
  /** For a sub-agent: the binding that names it, and the object that holds that. */
  readonly boundBy?: { readonly object: ClusterObject; readonly binding: SubAgentBinding };
  readonly prompt: Prompt;
  readonly servers: readonly { readonly binding: Binding; readonly server: Server }[];
}

/** An Agent as the controller compiles it. What cannot be found is left out. */
export interface CompiledAgent extends Read<V1AgentSpec> {
  readonly harness?: Read<HarnessSpec>;
  /** `kagent` when we cannot see the Harness. */
  readonly runtime: HarnessRuntime;
  /** The root first. kagent refuses more than one level, and deeper ones count all the same. */
  readonly members: readonly Member[];
  readonly policies: readonly Read<PolicySpec>[];
}

function member(
  cluster: EnvironmentModel,
  template: Read<TemplateSpec>,
  via: readonly Subject[],
  boundBy?: Member["boundBy"],
): Member {
  const { object, spec } = template;
  const context = {
    AgentTemplateName: object.name,
    AgentTemplateNamespace: object.namespace,
    Description: spec.description,
    ToolNames: spec.bindings.flatMap(({ tools }) => tools.map(({ name }) => name)),
  };
  return {
    ...template,
    via,
    boundBy,
    prompt: renderPrompt(cluster, object, spec.prompt, spec.isTemplated ? context : undefined),
    servers: spec.bindings.map((binding) => ({ binding, server: resolveServer(cluster, binding.target) })),
  };
}

function membersOf(cluster: EnvironmentModel, root: Read<TemplateSpec>): Member[] {
  const members = new Map([[root.object.subject, member(cluster, root, NO_KEYS)]]);
  for (const { object, spec, via } of members.values()) {
    for (const binding of spec.subAgents) {
      const template = members.has(binding.target) ? undefined : readAs(cluster, binding.target, "template");
      if (template)
        members.set(
          binding.target,
          member(cluster, template, [...via.slice(0, 1), binding.target], { object, binding }),
        );
    }
  }
  return [...members.values()];
}

export function policiesOf(cluster: Cluster, selected: readonly Target[]): Read<PolicySpec>[] {
  return selected.flatMap(({ target }) => readAs(cluster, target, "policy") ?? []);
}

export const compileAgent = query((cluster: EnvironmentModel, subject): CompiledAgent | undefined => {
  const agent = readAs(cluster, subject, "agent");
  if (!agent) return undefined;
  const { template, harness: named, policies } = agent.spec;
  const root =
    template &&
    ("is" in template ? { ...agent, spec: template } : readAs(cluster, template.target, "template"));
  const harness =
    named && ("is" in named ? { ...agent, spec: named } : readAs(cluster, named.target, "harness"));
  return {
    ...agent,
    harness,
    runtime: harness?.spec.runtime ?? "kagent",
    members: root ? membersOf(cluster, root) : [],
    policies: policiesOf(cluster, policies),
  };
});
