import { chartCatalogue } from "../../../catalogue/chart.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import { textAt } from "../../../model/values.js";
import { spanOf } from "../../chart/behaviour.js";
import {
  builtInPrompts,
  chartServer,
  chartService,
  controllerService,
  defaultModelObjects,
  toolServerObjects,
} from "../../chart/objects.js";
import { enableKeys, isEnabled, subchartName, type Shaped } from "../../chart/release.js";
import { chartAgents } from "./agents.js";

function servers(shaped: Shaped): Manifest[] {
  const { release, values } = shaped;
  const [grafanaKeys, docsKeys] = [
    enableKeys(shaped, "tools", "grafana-mcp"),
    enableKeys(shaped, "tools", "querydoc"),
  ];
  const [grafana, grafanaPort] = [
    subchartName(shaped, "grafana-mcp"),
    Number(textAt(values, "grafana-mcp", "service", "port")) || 8000,
  ];
  const when = (keys: KeyPath, ...objects: Manifest[]): Manifest[] =>
    isEnabled(shaped, keys) ? objects : [];
  return [
    ...toolServerObjects(shaped),
    ...when(
      grafanaKeys,
      chartServer(shaped, grafanaKeys, release.namespace, grafana, {
        url: `http://${grafana}.${release.namespace}:${grafanaPort}/mcp`,
      }),
      chartService(shaped, grafanaKeys, grafana, grafanaPort, "grafana-mcp"),
    ),
    ...(spanOf(shaped, "querydoc")
      ? when(docsKeys, chartService(shaped, docsKeys, subchartName(shaped, "querydoc"), 8080, "querydoc"))
      : []),
    controllerService(shaped),
  ];
}

export function chartObjects(shaped: Shaped): Manifest[] {
  return [
    ...servers(shaped),
    ...defaultModelObjects(shaped, chartCatalogue().providers),
    ...builtInPrompts(shaped),
    ...chartAgents(shaped),
  ];
}
