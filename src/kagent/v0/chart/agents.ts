import { chartCatalogue, type ChartAgent } from "../../../catalogue/chart.js";
import type { Manifest } from "../../../model/manifest.js";
import { listAt, textAt, valueAt, type Fields } from "../../../model/values.js";
import { spanOf } from "../../chart/behaviour.js";
import { chartObject, enableKeys, isEnabled, type Shaped } from "../../chart/release.js";
import { isAtLeast } from "../../chart/version.js";
import { KAGENT_GROUP } from "../../kinds.js";
import { DEFAULT_MODEL } from "../read/agent.js";

function toolsOf({ tools, subAgents, earlier }: ChartAgent, version: string): Fields[] {
  const namesAt = (name: string): string[] =>
    earlier?.tool === name && isAtLeast(earlier.through, version) ? earlier.was : [name];
  return [
    ...Object.entries(tools).map(([name, toolNames]) => ({
      type: "McpServer",
      mcpServer: {
        name,
        kind: "RemoteMCPServer",
        apiGroup: KAGENT_GROUP,
        toolNames: toolNames.flatMap(namesAt),
      },
    })),
    ...subAgents.map((name) => ({ type: "Agent", agent: { name } })),
  ];
}

/** The key under which each of the chart's agents has its values. */
export function chartAgentKeys(): string[] {
  return Object.entries(chartCatalogue().agents).map(([name, { valuesKey = name }]) => valuesKey);
}

export function chartAgents(shaped: Shaped): Manifest[] {
  const { values, version, release } = shaped;
  return Object.entries(chartCatalogue().agents).flatMap(([name, agent]) => {
    const key = agent.valuesKey ?? name;
    const enabledBy = enableKeys(shaped, "agents", key);
    if (!isEnabled(shaped, enabledBy)) return [];
    const remembers =
      spanOf(shaped, "chart-agent-memory") && valueAt(values, key, "memory", "enabled") === true;
    const env = spanOf(shaped, "chart-agent-env") ? listAt(values, key, "env") : [];
    const declarative = {
      // Left out unless the values set it, so that a new default is not ten changes.
      runtime: valueAt(values, key, "runtime"),
      modelConfig: textAt(values, key, "modelConfigRef") || DEFAULT_MODEL,
      systemMessage: "[the chart's prompt]",
      memory: remembers ? { modelConfig: textAt(values, key, "memory", "modelConfigRef") } : undefined,
      tools: toolsOf(agent, version),
      ...(env.length > 0 && { deployment: { env } }),
    };
    const namespace = textAt(values, key, "namespaceOverride") || release.namespace;
    return [
      chartObject(shaped, env.length > 0 ? [key, "env"] : enabledBy, "Agent", namespace, name, {
        spec: { type: "Declarative", declarative },
      }),
    ];
  });
}
