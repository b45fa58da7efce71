import type { ChartCause } from "../../model/causes/chart.js";
import { code } from "../../model/prose.js";
import type { Wording } from "./wording.js";

export const CHART_WORDING: Wording<ChartCause> = {
  "generation-not-served": ({ kind, apiVersion, version, chartIsNewer }) => ({
    message: `This ${code(kind)} is ${code(apiVersion)}, which kagent ${code(version)} does not serve, so nothing runs it.`,
    fix: chartIsNewer
      ? "Rewrite it for `api.kagent.dev/v1alpha3`, or keep a 0.x release until it has moved. 1.0 converts nothing."
      : "Install kagent 1.0 first, or write it for `kagent.dev/v1alpha2`.",
  }),
  "kmcp-not-installed": () => ({
    message:
      "The 1.0 chart does not install kmcp and no release of it is in view, so this MCPServer may get no pod.",
    fix: "Install kmcp by itself, or run the server as a Deployment.",
  }),
  "memory-without-vectors": () => ({
    message:
      "The agent's Harness gives it memory, but the kagent release has no vector storage to keep it in.",
    fix: "Set `config.database.vectorEnabled: true` in the chart's values.",
  }),
  "secret-not-granted": ({ atespace, namespace }) => ({
    message: `Substrate does not let agents of ${code(atespace)} use Secrets of ${code(namespace)}, so the calls that need one get 403.`,
    fix: `Add ${code(`{atespace: ${atespace}, allowedNamespaces: [${namespace}]}`)} to \`credentialProvider.namespacePolicies\` in Substrate's values.`,
  }),
};
