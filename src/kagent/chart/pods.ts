import type { OpenService } from "../../model/exposure.js";
import type { Labels } from "../../model/network.js";
import { subjectOf, type Subject } from "../../model/subject.js";
import { textAt, valueAt } from "../../model/values.js";
import { enableKeys, isEnabled, subchartName, type Shaped } from "./release.js";
import { isV1Version } from "./version.js";

/** The Services that let any caller use every agent, or the tool server's rights. */
export function openServices({ release, values, fullname, mainNamespace, toolsHost }: Shaped): OpenService[] {
  const labels = (name: string): Labels => ({
    "app.kubernetes.io/name": name,
    "app.kubernetes.io/instance": release.name,
  });
  return [
    ...["ui", "controller"].map((component) => ({
      service: subjectOf({ kind: "Service", namespace: mainNamespace, name: `${fullname}-${component}` }),
      podLabels: {
        ...labels(textAt(values, "nameOverride") || "kagent"),
        "app.kubernetes.io/component": component,
      },
    })),
    {
      service: subjectOf({ kind: "Service", namespace: release.namespace, name: toolsHost }),
      podLabels: labels(toolsHost),
    },
  ];
}

/** Those of the controller, the UI and the bundled servers. */
export function chartAccounts(shaped: Shaped): Subject[] {
  const { release, values, fullname, mainNamespace, toolsHost } = shaped;
  const account = (namespace: string, name: string): Subject =>
    subjectOf({ kind: "ServiceAccount", namespace, name });
  const servers = ["grafana-mcp", "querydoc"]
    .filter((name) => isEnabled(shaped, enableKeys(shaped, "tools", name)))
    .map((name) => subchartName(shaped, name));
  const bundled = isV1Version(shaped.version)
    ? []
    : [`${subchartName(shaped, "kmcp")}-controller-manager`, ...servers];
  const toolsAccount =
    valueAt(values, "kagent-tools", "useDefaultServiceAccount") === true ? "default" : toolsHost;
  return [
    ...["controller", "ui"].map((component) => account(mainNamespace, `${fullname}-${component}`)),
    ...[toolsAccount, ...bundled].map((name) => account(release.namespace, name)),
  ];
}
