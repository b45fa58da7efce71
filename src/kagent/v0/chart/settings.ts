import { placeOfValue } from "../../../deploy/values.js";
import { canonical } from "../../../model/hash.js";
import type { ChartSetting } from "../../../model/inventory.js";
import type { KeyPath } from "../../../model/location.js";
import type { Subject } from "../../../model/subject.js";
import { asText, listAt, textAt, textsAt, valueAt } from "../../../model/values.js";
import { TOOLS_ENABLED } from "./objects.js";
import { isEnabled, type Shaped } from "./release.js";
import { servedTools, toolServerValues } from "./tool-server.js";

/** Any other value of these sends traffic elsewhere, or runs other code. */
const REPLACEABLE = [
  "proxy.url",
  "registry",
  "tag",
  "controller.image",
  "controller.agentImage",
  "controller.skillsInitImage",
  "controller.agentDeployment.serviceAccountName",
  "controller.mcpEgressPlaintext",
  "kagent-tools.tools.image",
  "grafana-mcp.image",
  "querydoc.image",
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
    {
      item: "controller.watchNamespaces",
      form: "namespaces",
      values: namespaceScope(watched),
      at: placeOfValue(shaped.release, ["controller", "watchNamespaces"]),
    },
  ];
}
