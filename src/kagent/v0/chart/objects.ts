import { chartCatalogue } from "../../../catalogue/chart.js";
import { mergeValues } from "../../../deploy/values.js";
import { fingerprint } from "../../../model/hash.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import { recordAt, textAt, valueAt, type Fields } from "../../../model/values.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import { chartAgents } from "./agents.js";
import { chartObject, enableKeys, isEnabled, subchartName, type Shaped } from "../../chart/release.js";
import { isAtLeast } from "../../chart/version.js";

export const TOOLS_ENABLED: KeyPath = ["kagent-tools", "enabled"];

function service(shaped: Shaped, decidedBy: KeyPath, name: string, port: unknown, podName: string): Manifest {
  const selector = { "app.kubernetes.io/name": podName, "app.kubernetes.io/instance": shaped.release.name };
  return chartObject(shaped, decidedBy, "Service", shaped.release.namespace, name, {
    spec: { selector, ports: [{ port }] },
  });
}

function servers(shaped: Shaped): Manifest[] {
  const { fullname, mainNamespace, toolsHost, release, values } = shaped;
  const [grafanaKeys, docsKeys] = [
    enableKeys(shaped, "tools", "grafana-mcp"),
    enableKeys(shaped, "tools", "querydoc"),
  ];
  const [grafana, grafanaPort] = [
    subchartName(shaped, "grafana-mcp"),
    Number(textAt(values, "grafana-mcp", "service", "port")) || 8000,
  ];
  const remote = (keys: KeyPath, namespace: string, name: string, url: string): Manifest =>
    chartObject(shaped, keys, "RemoteMCPServer", namespace, name, {
      spec: { description: "From the kagent chart", url },
    });
  const when = (keys: KeyPath, ...objects: Manifest[]): Manifest[] =>
    isEnabled(shaped, keys) ? objects : [];
  return [
    ...when(
      TOOLS_ENABLED,
      remote(
        TOOLS_ENABLED,
        mainNamespace,
        `${fullname}-tool-server`,
        `http://${toolsHost}.${mainNamespace}:8084/mcp`,
      ),
      service(shaped, TOOLS_ENABLED, toolsHost, 8084, toolsHost),
    ),
    ...when(
      grafanaKeys,
      remote(
        grafanaKeys,
        release.namespace,
        grafana,
        `http://${grafana}.${release.namespace}:${grafanaPort}/mcp`,
      ),
      service(shaped, grafanaKeys, grafana, grafanaPort, "grafana-mcp"),
    ),
    ...when(docsKeys, service(shaped, docsKeys, subchartName(shaped, "querydoc"), 8080, "querydoc")),
    chartObject(shaped, [], "Service", mainNamespace, `${fullname}-controller`, {
      spec: { ports: [{ port: 8083 }] },
    }),
  ];
}

function defaultModel(shaped: Shaped): Manifest[] {
  const { values, mainNamespace } = shaped;
  if (values.providers === null) return [];
  const chosen = textAt(values, "providers", "default") || "openAI";
  const entry = recordAt(mergeValues(chartCatalogue().providers, recordAt(values, "providers")), chosen);
  const [secret, key] = [textAt(entry, "apiKeySecretRef"), textAt(entry, "apiKeySecretKey")];
  const spec: Fields = {
    provider: entry.provider,
    model: entry.model,
    apiKeySecret: secret === "" ? undefined : secret,
    apiKeySecretKey: key === "" ? undefined : key,
    defaultHeaders: entry.defaultHeaders,
    tls: entry.tls,
    [chosen]: entry.config,
  };
  const decidedBy = ["providers", valueAt(values, "providers", chosen) ? chosen : "default"];
  const model = chartObject(shaped, decidedBy, "ModelConfig", mainNamespace, DEFAULT_MODEL, { spec });
  if (!secret || !entry.apiKey) return [model];
  const stringData = {
    [key || `${textAt(entry, "provider").toUpperCase()}_API_KEY`]: fingerprint(entry.apiKey),
  };
  return [
    model,
    chartObject(shaped, [...decidedBy, "apiKey"], "Secret", mainNamespace, secret, { stringData }),
  ];
}

function prompts(shaped: Shaped): Manifest[] {
  if (!isAtLeast(shaped.version, "0.7.20")) return [];
  const data = Object.fromEntries(chartCatalogue().promptKeys.map((key) => [key, ""]));
  return [chartObject(shaped, [], "ConfigMap", shaped.mainNamespace, "kagent-builtin-prompts", { data })];
}

export function chartObjects(shaped: Shaped): Manifest[] {
  return [...servers(shaped), ...defaultModel(shaped), ...prompts(shaped), ...chartAgents(shaped)];
}
