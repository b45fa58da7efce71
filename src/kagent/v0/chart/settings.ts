import { chartCatalogue } from "../../../catalogue/chart.js";
import { mergeValues, placeOfValue } from "../../../deploy/values.js";
import type { ChartSetting, ChartValues } from "../../../model/inventory.js";
import type { Subject } from "../../../model/subject.js";
import { listAt, textsAt } from "../../../model/values.js";
import { chartValues } from "../../chart-values.js";
import { spanOf } from "../../chart/behaviour.js";
import { TOOLS_ENABLED } from "../../chart/objects.js";
import { enableKeys, isEnabled, type Shaped } from "../../chart/release.js";
import {
  imageChoices,
  namespaceScope,
  replaceable,
  toolServerSettings,
  withoutToolChoice,
} from "../../chart/settings.js";
import { chartAgentKeys } from "./agents.js";

/** Any other value of these sends traffic elsewhere, or changes who agents are. */
const REPLACEABLE = [
  "proxy.url",
  "controller.agentDeployment.serviceAccountName",
  "controller.mcpEgressPlaintext",
];

/** The values that give the chart's own workloads power. */
export function chartSettings(shaped: Shaped, server: Subject, watched: readonly string[]): ChartSetting[] {
  return [
    ...toolServerSettings(shaped, server),
    ...REPLACEABLE.map((item) => replaceable(shaped, item)),
    ...imageChoices(shaped, chartCatalogue().values),
    {
      item: "rbac.namespaces",
      form: "namespaces",
      values: namespaceScope(textsAt(shaped.values, "rbac", "namespaces")),
      isFollowed: textsAt(shaped.values, "controller", "watchNamespaces").length === 0,
      at: placeOfValue(shaped.release, ["rbac", "namespaces"]),
    },
    {
      item: "controller.watchNamespaces",
      form: "namespaces",
      values: namespaceScope(watched),
      at: placeOfValue(shaped.release, ["controller", "watchNamespaces"]),
    },
  ];
}

/** All the values that `chartSettings` and the chart's objects leave out. */
export function otherValues(shaped: Shaped, isKnown: boolean): ChartValues {
  const { values: catalogue } = chartCatalogue();
  const switches = [
    ...chartAgentKeys().map((key) => enableKeys(shaped, "agents", key)),
    ...["grafana-mcp", "querydoc"].map((name) => enableKeys(shaped, "tools", name)),
    TOOLS_ENABLED,
  ];
  const off = switches.filter((keys) => !isEnabled(shaped, keys)).map((keys) => String(keys.at(-2)));
  // An agent's variables show in its own rows.
  const withEnv = spanOf(shaped, "chart-agent-env")
    ? chartAgentKeys().filter((key) => listAt(shaped.values, key, "env").length > 0)
    : [];
  const values = mergeValues(
    withoutToolChoice(shaped),
    Object.fromEntries(withEnv.map((key) => [key, { env: [] }])),
  );
  return chartValues(shaped.release, {
    catalogue,
    values,
    off,
    isKnown: isKnown && spanOf(shaped, "known-value-keys") !== undefined,
  });
}
