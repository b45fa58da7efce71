import { chartCatalogue } from "../../catalogue/chart.js";
import { mergeValues } from "../../deploy/values.js";
import { fingerprint } from "../../model/hash.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import { recordAt, textAt, valueAt, type Fields } from "../../model/values.js";
import { DEFAULT_MODEL } from "../v0/read/agent.js";
import { ignoresValue, spanOf } from "./behaviour.js";
import { chartObject, isEnabled, type Shaped } from "./release.js";

export const TOOLS_ENABLED: KeyPath = ["kagent-tools", "enabled"];

export function chartService(
  shaped: Shaped,
  decidedBy: KeyPath,
  name: string,
  port: unknown,
  podName: string,
): Manifest {
  const selector = { "app.kubernetes.io/name": podName, "app.kubernetes.io/instance": shaped.release.name };
  return chartObject(shaped, decidedBy, "Service", shaped.release.namespace, name, {
    spec: { selector, ports: [{ port }] },
  });
}

export function chosenProvider({ values }: Shaped): string {
  return textAt(values, "providers", "default") || "openAI";
}

export function defaultModelObjects(shaped: Shaped, providers: Fields): Manifest[] {
  const { values, mainNamespace } = shaped;
  if (values.providers === null) return [];
  const chosen = chosenProvider(shaped);
  const entry = recordAt(mergeValues(providers, recordAt(values, "providers")), chosen);
  const [secret, key] = [textAt(entry, "apiKeySecretRef"), textAt(entry, "apiKeySecretKey")];
  const spec: Fields = {
    provider: entry.provider,
    model: entry.model,
    apiKeySecret: secret === "" ? undefined : secret,
    apiKeySecretKey: key === "" ? undefined : key,
    defaultHeaders: entry.defaultHeaders,
    tls: ignoresValue(shaped, "providers.*.tls") ? undefined : entry.tls,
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

export function builtInPrompts(shaped: Shaped): Manifest[] {
  if (!spanOf(shaped, "built-in-prompts")) return [];
  const data = Object.fromEntries(chartCatalogue().promptKeys.map((key) => [key, ""]));
  return [chartObject(shaped, [], "ConfigMap", shaped.mainNamespace, "kagent-builtin-prompts", { data })];
}

/** The built-in tool server, with what a generation adds to its spec. */
export function toolServerObjects(shaped: Shaped, more: Fields = {}, decidedBy = TOOLS_ENABLED): Manifest[] {
  const { fullname, mainNamespace, toolsHost } = shaped;
  if (!isEnabled(shaped, TOOLS_ENABLED)) return [];
  const url = `http://${toolsHost}.${mainNamespace}:8084/mcp`;
  return [
    chartServer(shaped, decidedBy, mainNamespace, `${fullname}-tool-server`, { url, ...more }),
    chartService(shaped, TOOLS_ENABLED, toolsHost, 8084, toolsHost),
  ];
}

export function chartServer(
  shaped: Shaped,
  decidedBy: KeyPath,
  namespace: string,
  name: string,
  spec: Fields,
): Manifest {
  return chartObject(shaped, decidedBy, "RemoteMCPServer", namespace, name, {
    spec: { description: "From the kagent chart", ...spec },
  });
}

export function controllerService(shaped: Shaped): Manifest {
  return chartObject(shaped, [], "Service", shaped.mainNamespace, `${shaped.fullname}-controller`, {
    spec: { ports: [{ port: 8083 }] },
  });
}
