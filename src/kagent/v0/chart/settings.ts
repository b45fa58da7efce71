import { chartCatalogue } from "../../../catalogue/chart.js";
import { mergeValues, placeOfValue } from "../../../deploy/values.js";
import { canonical } from "../../../model/hash.js";
import type { ChartSetting, ChartValues } from "../../../model/inventory.js";
import type { KeyPath } from "../../../model/location.js";
import type { Subject } from "../../../model/subject.js";
import { asText, listAt, textAt, textsAt, valueAt } from "../../../model/values.js";
import { chartValues, imageSource } from "../../chart-values.js";
import { TOOLS_ENABLED } from "./objects.js";
import { enableKeys, isEnabled, type Shaped } from "../../chart/release.js";
import { servedTools, toolServerValues } from "../../chart/tool-server.js";

/** Any other value of these sends traffic elsewhere, or changes who agents are. */
const REPLACEABLE = [
  "proxy.url",
  "controller.agentDeployment.serviceAccountName",
  "controller.mcpEgressPlaintext",
];

function replaceable({ release, values, version }: Shaped, item: string): ChartSetting {
  const keys = item.split(".");
  const written = valueAt(values, ...keys);
  // A tag that follows the chart's version, or a pull policy, picks no other code.
  const parts = ["registry", "repository", "tag"]
    .map((key) => textAt(written, key))
    .filter((part) => part.replace(/^v/, "") !== version);
  const text =
    typeof written === "object" ? parts.filter(Boolean).join(" ") : asText(written).replace(/^false$/, "");
  const value = item === "tag" && text.replace(/^v/, "") === version ? "" : text;
  return {
    item,
    form: "text",
    values: [value],
    at: placeOfValue(release, keys),
  };
}

function imageChoices(shaped: Shaped): ChartSetting[] {
  const catalogue = chartCatalogue().values;
  return ["registry", "tag", ...Object.keys(catalogue.images)].map((item) => ({
    ...replaceable(shaped, item),
    source: imageSource(catalogue, item, valueAt(shaped.values, ...item.split("."))),
  }));
}

function namespaceScope(namespaces: readonly string[]): readonly string[] {
  return namespaces.length > 0 ? namespaces : ["*"];
}

function toolServerSettings(shaped: Shaped, server: Subject): ChartSetting[] {
  const values = toolServerValues(shaped);
  const setting = (keys: KeyPath, form: ChartSetting["form"], allowed: readonly string[]): ChartSetting => {
    const path = ["kagent-tools", ...keys];
    return { item: path.join("."), form, values: allowed, server, at: placeOfValue(shaped.release, path) };
  };
  const flag = (...keys: KeyPath): boolean => valueAt(values, ...keys) === true;
  const creates = valueAt(values, "rbac", "create") !== false && !flag("useDefaultServiceAccount");
  const extra = listAt(values, "rbac", "additionalRules").map(canonical);
  const rights = !creates
    ? []
    : flag("rbac", "readOnly")
      ? ["read", ...(flag("rbac", "allowSecrets") ? ["read Secrets"] : []), ...extra]
      : ["*"];
  return [
    setting(["tools"], "tools", servedTools(shaped)),
    setting(["rbac"], "rbac", rights),
    setting(["rbac", "namespaces"], "namespaces", namespaceScope(textsAt(values, "rbac", "namespaces"))),
    setting(
      ["tools", "k8s", "tokenPassthrough"],
      "identity",
      flag("tools", "k8s", "tokenPassthrough") ? [] : ["own identity"],
    ),
  ];
}

/** The values that give the chart's own workloads power. */
export function chartSettings(shaped: Shaped, server: Subject, watched: readonly string[]): ChartSetting[] {
  return [
    ...(isEnabled(shaped, TOOLS_ENABLED) ? toolServerSettings(shaped, server) : []),
    ...REPLACEABLE.map((item) => replaceable(shaped, item)),
    ...imageChoices(shaped),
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
  const { agents, values: catalogue } = chartCatalogue();
  const switches = [
    ...Object.entries(agents).map(([name, { valuesKey = name }]) => enableKeys(shaped, "agents", valuesKey)),
    ...["grafana-mcp", "querydoc"].map((name) => enableKeys(shaped, "tools", name)),
    TOOLS_ENABLED,
  ];
  const off = switches.filter((keys) => !isEnabled(shaped, keys)).map((keys) => String(keys.at(-2)));
  // The arguments that choose tools show in the row of the tools served.
  const args = textsAt(shaped.values, "kagent-tools", "tools", "args").filter(
    (arg, index, all) => !/^--(read-only|tools)(=|$)/.test(arg) && all[index - 1] !== "--tools",
  );
  const values = mergeValues(shaped.values, { "kagent-tools": { tools: { args } } });
  return chartValues(shaped.release, { catalogue, values, off, isKnown });
}
