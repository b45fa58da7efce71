import { placeOfValue } from "../../../deploy/values.js";
import { canonical } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import { code, codeList, count, type Prose } from "../../../model/prose.js";
import { masked } from "../../../model/secrets.js";
import type { Subject } from "../../../model/subject.js";
import { asText, listAt, textAt, textsAt, valueAt } from "../../../model/values.js";
import type { ChartPower } from "./installation.js";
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

function replaceable({ release, values, version }: Shaped, item: string): ChartPower {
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
    grants: [value],
    shown: value ? code(asText(masked(value))) : "the chart's default",
    at: placeOfValue(release, keys),
  };
}

function namespaceScope(namespaces: readonly string[]): { grants: string[]; shown: Prose } {
  return namespaces.length > 0
    ? { grants: [...namespaces], shown: `in ${codeList(namespaces)}` }
    : { grants: ["*"], shown: "in all namespaces" };
}

function toolServerPowers(shaped: Shaped, server: Subject): ChartPower[] {
  const values = toolServerValues(shaped);
  const power = (keys: KeyPath, grants: readonly string[], shown: Prose): ChartPower => {
    const path = ["kagent-tools", ...keys];
    return { item: path.join("."), grants, shown, server, at: placeOfValue(shaped.release, path) };
  };
  const flag = (...keys: KeyPath): boolean => valueAt(values, ...keys) === true;
  const creates = valueAt(values, "rbac", "create") !== false && !flag("useDefaultServiceAccount");
  const extra = listAt(values, "rbac", "additionalRules").map(canonical);
  const rights = !creates
    ? []
    : flag("rbac", "readOnly")
      ? ["read", ...(flag("rbac", "allowSecrets") ? ["read Secrets"] : []), ...extra]
      : ["*"];
  const described = rights.includes("*")
    ? "every verb on every resource"
    : rights.length === 0
      ? "no role"
      : `read-only${rights.includes("read Secrets") ? ", with Secrets" : ""}${extra.length > 0 ? ` and ${count(extra.length, "more rule")}` : ""}`;
  const scope = namespaceScope(textsAt(values, "rbac", "namespaces"));
  const tools = servedTools(shaped);
  const asCaller = flag("tools", "k8s", "tokenPassthrough");
  return [
    power(["tools"], tools, `${count(tools.length, "tool")} served`),
    power(["rbac"], rights, described),
    power(["rbac", "namespaces"], scope.grants, scope.shown),
    power(
      ["tools", "k8s", "tokenPassthrough"],
      asCaller ? [] : ["own identity"],
      asCaller ? "acts as the caller" : "acts as its own ServiceAccount",
    ),
  ];
}

/** The values that give the chart's own workloads power. */
export function chartPowers(shaped: Shaped, server: Subject, watched: readonly string[]): ChartPower[] {
  return [
    ...(isEnabled(shaped, TOOLS_ENABLED) ? toolServerPowers(shaped, server) : []),
    ...REPLACEABLE.map((item) => replaceable(shaped, item)),
    {
      item: "controller.watchNamespaces",
      ...namespaceScope(watched),
      at: placeOfValue(shaped.release, ["controller", "watchNamespaces"]),
    },
  ];
}
