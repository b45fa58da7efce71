import { repeats, unique, uniqueBy } from "../../../model/collections.js";
import { nameOf, type Subject } from "../../../model/subject.js";
import { absentTool } from "../../checks/absent-tool.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Named } from "../../v0/read/cursor.js";
import { shellGrants } from "../capabilities/sandbox.js";
import type { CompiledAgent, Member } from "../resolve/agent.js";
import { isVendorRuntime, refuses, type PartProblem } from "./part-problem.js";

function unenforced({ runtime }: CompiledAgent, { object, servers }: Member): PartProblem[] {
  return servers.flatMap(
    ({ binding: { tools, toolsKeys, gate, target }, server: { offers } }): PartProblem[] => {
      const [listed, gateIgnored] = [tools.length > 0, runtime === "byo" && gate !== undefined];
      const listsAll = offers?.every((offered) => tools.some(({ name }) => name === offered));
      if (listed && listsAll && !gateIgnored) return [];
      return [
        {
          holder: object,
          keys: toolsKeys,
          // The rule's own condition leaves these runtimes out, since a list would not help.
          rule: listed || gateIgnored ? "ignored-by-runtime" : "no-tool-names",
          key: target,
          cause: { type: "binding-not-enforced", runtime, server: target, listed, gateIgnored },
        },
      ];
    },
  );
}

function ownToolNames(
  { installation }: EnvironmentModel,
  { harness }: CompiledAgent,
  { spec }: Member,
): string[] {
  return [
    ...["read_file", "write_file", "edit_file"],
    ...(installation.runtimeDefaults.disableBash ? [] : ["bash"]),
    ...(spec.skills.length > 0 ? ["list_skills", "load_skill", "load_skill_resource"] : []),
    ...(harness?.spec.memory ? ["save_memory", "load_memory", "prefetch_memory"] : []),
  ];
}

/** Under `kagent`, a template's bindings and the runtime's own tools share one name space. */
function nameClashes({ object, servers }: Member, ownTools: readonly string[]): PartProblem[] {
  const isWhole = (target: Subject): boolean =>
    servers.some(({ binding }) => binding.target === target && binding.tools.length === 0);
  const offered = servers.flatMap(
    ({ binding: { tools, keys, target }, server: { offers } }): (Named & { whole?: Subject })[] => {
      if (tools.length === 0)
        return offers?.map((name) => ({ name, keys })) ?? [{ name: nameOf(target), keys, whole: target }];
      const listed = uniqueBy(tools, ({ name }) => name).filter(({ name }) => offers?.includes(name) ?? true);
      return !offers && isWhole(target) ? [...listed, ...listed] : listed;
    },
  );
  const all: typeof offered = [...ownTools.map((name) => ({ name, keys: [] })), ...offered];
  return repeats(all, ({ name, whole }) => whole ?? name).flatMap((group) =>
    group.slice(1, 2).map(({ name, keys, whole }): PartProblem => ({
      holder: object,
      keys,
      key: whole ?? name,
      cause: { type: "tool-name-clash", name, wholeServer: whole !== undefined, runtime: "kagent" },
    })),
  );
}

function secondBindings(agent: CompiledAgent, { object, spec }: Member): PartProblem[] {
  return repeats(spec.bindings, ({ target }) => target).flatMap((group) =>
    group
      .slice(1, 2)
      .map(({ target, keys }) =>
        refuses(agent, { holder: object, keys }, { refused: "second-binding", name: nameOf(target) }),
      ),
  );
}

/** True of nearly every agent, so it is one note for all of its servers. */
function shellNote(cluster: EnvironmentModel, agent: CompiledAgent): PartProblem[] {
  const { object, members, runtime } = agent;
  const limited = members
    .flatMap(({ spec }) => spec.bindings)
    .filter(({ tools, gate }) => gate !== undefined || (tools.length > 0 && runtime !== "claude"));
  if (runtime === "byo" || limited.length === 0 || shellGrants(cluster, agent).length === 0) return [];
  const servers = unique(limited.map(({ target }) => target)).sort();
  const cause = { type: "shell-reaches-server", servers, removable: runtime === "kagent" } as const;
  return [{ holder: object, keys: ["spec", "harnessRef"], cause }];
}

export function bindingProblems(cluster: EnvironmentModel, agent: CompiledAgent): PartProblem[] {
  const { runtime, members } = agent;
  return [
    ...members.flatMap((member) => [
      ...(runtime === "claude" || runtime === "byo"
        ? unenforced(agent, member)
        : member.servers
            .flatMap(({ binding, server }) => binding.tools.flatMap((tool) => absentTool(server, tool)))
            .map((problem) => ({ ...problem, holder: member.object }))),
      ...(runtime === "kagent" ? nameClashes(member, ownToolNames(cluster, agent, member)) : []),
      ...(isVendorRuntime(agent) ? secondBindings(agent, member) : []),
    ]),
    ...shellNote(cluster, agent),
  ];
}
