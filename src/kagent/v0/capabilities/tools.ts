import { NO_KEYS } from "../../../cluster/cluster.js";
import { placeOf } from "../../../manifests/manifest.js";
import { flatMap } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { ALL_TOOLS, toolKey, type Classified, type Tool, type ToolRoute } from "../../../model/tool.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { servedTools } from "../../served-tools.js";
import type { Named } from "../read/cursor.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import { CODE_BLOCKS, runtimeTools } from "../resolve/runtime-tools.js";
import type { Server } from "../resolve/server.js";
import { routeTo } from "./traffic.js";

/** Approval is enforced by bare name across all entries of one agent. */
export function agentTools(cluster: EnvironmentModel, agent: ResolvedAgent): Tool[] {
  const { object, spec, connections } = agent;
  const gates = new Map<string, KeyPath>();
  for (const { requireApproval } of spec.servers)
    for (const { name, keys } of requireApproval) gates.set(name, keys);
  const tools = new Map<string, Tool>();
  function add(
    { name, keys }: Named,
    nature: Classified,
    feature: string,
    server?: Server,
    route?: ToolRoute,
  ): void {
    const gate = name === ALL_TOOLS || name === CODE_BLOCKS ? undefined : gates.get(name);
    const tool: Tool = {
      kind: "tool",
      name,
      class: nature.class,
      escalates: nature.escalates,
      returnsSecrets: nature.returnsSecrets,
      classFrom: nature.classFrom,
      server: server?.subject ?? "",
      route,
      feature,
      builtInServer: server?.builtIn ?? false,
      offers: server?.offers,
      served: server?.list && servedTools(cluster, server.subject),
      gated: gate !== undefined,
      gatedByName: name === ALL_TOOLS,
      gateAt: gate && placeOf(object, gate),
      owner: object.subject,
      via: NO_KEYS,
      at: placeOf(object, keys),
    };
    const key = toolKey(tool);
    if (!tools.has(key)) tools.set(key, tool);
  }
  for (const { entry, server } of connections) {
    const headers = flatMap(connections, (each) => (each.server === server ? each.headers : []));
    const route = routeTo(cluster, server, headers, object.namespace);
    // kagent takes a written "*" for a name that matches nothing. Quoting it keeps it apart from all tools.
    const named = entry.toolNames.map((tool) =>
      tool.name === ALL_TOOLS ? { ...tool, name: `"${ALL_TOOLS}"` } : tool,
    );
    for (const tool of named.length > 0 ? named : [{ name: ALL_TOOLS, keys: entry.toolNamesKeys }])
      add(tool, cluster.classify(server, tool.name), "", server, route);
  }
  for (const tool of runtimeTools(agent))
    add(
      tool,
      { class: tool.class, escalates: false, returnsSecrets: false, classFrom: "catalogue" },
      tool.feature,
    );
  return [...tools.values()];
}
