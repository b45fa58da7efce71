import { placeOf } from "../../../manifests/manifest.js";
import type { KeyPath } from "../../../model/location.js";
import { ALL_TOOLS, toolKey, type Tool } from "../../../model/tool.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { classInV1, servedTools } from "../../served-tools.js";
import { routeTo } from "../../v0/capabilities/traffic.js";
import type { Named } from "../../v0/read/cursor.js";
import type { HarnessRuntime } from "../read/harness.js";
import type { Binding } from "../read/template.js";
import type { CompiledAgent } from "../resolve/agent.js";

/** `claude` ignores the list. A `byo` image may ignore the gate too. */
function enforced(
  runtime: HarnessRuntime,
  { tools, toolsKeys, gate }: Binding,
): { names: readonly Named[]; gate?: KeyPath } {
  const isListed = tools.length > 0 && runtime !== "claude" && runtime !== "byo";
  // A written "*" is a name that matches nothing. Quoting it keeps it apart from all tools.
  const names = tools.map((tool) => (tool.name === ALL_TOOLS ? { ...tool, name: `"${ALL_TOOLS}"` } : tool));
  return {
    names: isListed ? names : [{ name: ALL_TOOLS, keys: toolsKeys }],
    gate: runtime === "byo" ? undefined : gate,
  };
}

/** The tools of an Agent and its sub-agents. What any binding offers without asking is ungated. */
export function compiledTools(
  cluster: EnvironmentModel,
  { object: agent, members, runtime }: CompiledAgent,
): Tool[] {
  const tools = new Map<string, Tool>();
  for (const { object, servers, via } of members) {
    for (const { binding, server } of servers) {
      const { names, gate } = enforced(runtime, binding);
      const route = routeTo(cluster, server, server.headers, agent.namespace);
      for (const { name, keys } of names) {
        const key = toolKey({ server: server.subject, name });
        const known = tools.get(key);
        if (known && (!known.gated || gate)) continue;
        tools.set(key, {
          kind: "tool",
          name,
          ...classInV1(cluster, server, name),
          server: server.subject,
          route,
          feature: "",
          builtInServer: server.builtIn,
          offers: server.offers,
          served: server.list && servedTools(cluster, server.subject),
          gated: gate !== undefined,
          gateAt: gate && placeOf(object, gate),
          owner: agent.subject,
          via,
          at: placeOf(object, keys),
        });
      }
    }
  }
  return [...tools.values()].filter((tool) => {
    const all = tools.get(toolKey({ server: tool.server, name: ALL_TOOLS }));
    return !all || all === tool || (all.gated && !tool.gated);
  });
}
