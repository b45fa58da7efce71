import type { ValuesCatalogue } from "../../catalogue/chart.js";
import { mergeValues, placeOfValue } from "../../deploy/values.js";
import { canonical } from "../../model/hash.js";
import type { ChartSetting } from "../../model/inventory.js";
import type { KeyPath } from "../../model/location.js";
import type { Subject } from "../../model/subject.js";
import { asText, listAt, textAt, textsAt, valueAt, type Fields } from "../../model/values.js";
import { imageSource } from "../chart-values.js";
import { TOOLS_ENABLED } from "./objects.js";
import { isEnabled, type Shaped } from "./release.js";
import { servedTools, toolServerValues } from "./tool-server.js";

export function replaceable({ release, values, version }: Shaped, item: string): ChartSetting {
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

export function imageChoices(shaped: Shaped, catalogue: ValuesCatalogue): ChartSetting[] {
  return ["registry", "tag", ...Object.keys(catalogue.images)].map((item) => ({
    ...replaceable(shaped, item),
    source: imageSource(catalogue, item, valueAt(shaped.values, ...item.split("."))),
  }));
}

export function namespaceScope(namespaces: readonly string[]): readonly string[] {
  return namespaces.length > 0 ? namespaces : ["*"];
}

export function toolServerSettings(shaped: Shaped, server: Subject): ChartSetting[] {
  if (!isEnabled(shaped, TOOLS_ENABLED)) return [];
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
    // Without the tools that 1.0 adds, so that an upgrade is not taken for an edit of these values.
    setting(["tools"], "tools", servedTools(shaped, 0)),
    setting(["rbac"], "rbac", rights),
    setting(["rbac", "namespaces"], "namespaces", namespaceScope(textsAt(values, "rbac", "namespaces"))),
    setting(
      ["tools", "k8s", "tokenPassthrough"],
      "identity",
      flag("tools", "k8s", "tokenPassthrough") ? [] : ["own identity"],
    ),
  ];
}

/** The arguments that choose tools show in the row of the tools served. */
export function withoutToolChoice(shaped: Shaped): Fields {
  const args = textsAt(shaped.values, "kagent-tools", "tools", "args").filter(
    (arg, index, all) => !/^--(read-only|tools)(=|$)/.test(arg) && all[index - 1] !== "--tools",
  );
  return mergeValues(shaped.values, { "kagent-tools": { tools: { args } } });
}
