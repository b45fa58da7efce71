import { providersOf } from "../../../cluster/cluster.js";
import { followHost } from "../../../cluster/hosts.js";
import { placeOf } from "../../../manifests/manifest.js";
import type { KeyPath } from "../../../model/location.js";
import { partsOf } from "../../../model/subject.js";
import { ALL_TOOLS, toolKey, type Classified, type Tool } from "../../../model/tool.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { routeTo } from "../../v0/capabilities/traffic.js";
import type { Named } from "../../v0/read/cursor.js";
import type { Server } from "../../v0/resolve/server.js";
import type { HarnessRuntime } from "../read/harness.js";
import type { Binding } from "../read/template.js";
import type { CompiledAgent } from "../resolve/agent.js";

/** Settings may class a server's tools under the MCPServer or Service that answers at its address. */
function classOf(cluster: EnvironmentModel, server: Server, name: string): Classified {
  const services = followHost(cluster, server.url ?? "", partsOf(server.subject).namespace).services;
  const aliases = services.flatMap((service) => [
    service,
    ...providersOf(cluster, service).map(({ subject }) => subject),
  ]);
  const declared = [server.subject, ...aliases].map((subject) =>
    cluster.classify({ ...server, subject }, name),
  );
  return declared.find(({ classFrom }) => classFrom === "settings") ?? cluster.classify(server, name);
}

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
          ...classOf(cluster, server, name),
          server: server.subject,
          route,
          feature: "",
          builtInServer: server.builtIn,
          offers: server.offers,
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
