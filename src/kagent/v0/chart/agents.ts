import { chartCatalogue, type ChartAgent } from "../../../catalogue/chart.js";
import type { Manifest } from "../../../model/manifest.js";
import { textAt, valueAt, type Fields } from "../../../model/values.js";
import { KAGENT_GROUP } from "../../kinds.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import { chartObject, enableKeys, isEnabled, type Shaped } from "../../chart/release.js";
import { isAtLeast } from "../../chart/version.js";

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

export function chartAgents(shaped: Shaped): Manifest[] {
  const { values, version, release } = shaped;
  return Object.entries(chartCatalogue().agents).flatMap(([name, agent]) => {
    const key = agent.valuesKey ?? name;
    const enabledBy = enableKeys(shaped, "agents", key);
    if (!isEnabled(shaped, enabledBy)) return [];
    const remembers = valueAt(values, key, "memory", "enabled") === true;
    const declarative = {
      // Left out unless the values set it, so that a new default is not ten changes.
      runtime: valueAt(values, key, "runtime"),
      modelConfig: textAt(values, key, "modelConfigRef") || DEFAULT_MODEL,
      systemMessage: "[the chart's prompt]",
      memory: remembers ? { modelConfig: textAt(values, key, "memory", "modelConfigRef") } : undefined,
      tools: toolsOf(agent, version),
    };
    const namespace = textAt(values, key, "namespaceOverride") || release.namespace;
    return [
      chartObject(shaped, enabledBy, "Agent", namespace, name, {
        spec: { type: "Declarative", declarative },
      }),
    ];
  });
}
