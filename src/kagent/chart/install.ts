import type { ChartRelease } from "../../deploy/deployment.js";
import { fileLine } from "../../model/problem.js";
import { subjectOf } from "../../model/subject.js";
import { textMapAt, textsAt } from "../../model/values.js";
import { SETTINGS_PATH, type Settings } from "../../settings/settings.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import type { Installation } from "./installation.js";
import { chartObjects } from "./objects.js";
import { shape } from "./release.js";
import { servedTools } from "./tool-server.js";
import { chartVersion, isAtLeast } from "./version.js";

/** With no release, the chart's defaults are assumed, as far as the settings do not say otherwise. */
export function install(found: ChartRelease | undefined, { kagent }: Settings): Installation {
  const release = found ?? {
    name: kagent.release,
    namespace: kagent.namespace,
    version: "",
    versionAt: fileLine(SETTINGS_PATH),
    values: [],
  };
  const written = release.version || (kagent.version ?? "");
  const { version, newerThanKnown } = chartVersion(written);
  const shaped = shape(release, version);
  const { values, fullname, mainNamespace, toolsHost } = shaped;
  const watched = textsAt(values, "controller", "watchNamespaces");
  return {
    assumed: !found,
    version,
    versionKnown: written !== "",
    newerThanKnown,
    at: release.versionAt,
    namespace: mainNamespace,
    controller: `${fullname}-controller`,
    defaultRuntime: isAtLeast(version, "0.10.0-0") ? "go" : "python",
    objects: chartObjects(shaped),
    defaultModel: subjectOf({ kind: "ModelConfig", namespace: mainNamespace, name: DEFAULT_MODEL }),
    toolServer: {
      server: subjectOf({
        kind: "RemoteMCPServer",
        namespace: mainNamespace,
        name: `${fullname}-tool-server`,
      }),
      service: subjectOf({ kind: "Service", namespace: release.namespace, name: toolsHost }),
      serviceAccount: subjectOf({ kind: "ServiceAccount", namespace: release.namespace, name: toolsHost }),
      tools: servedTools(shaped),
    },
    watchedNamespaces: watched.length > 0 ? watched : textsAt(values, "rbac", "namespaces"),
    agentPodLabels: textMapAt(values, "controller", "agentDeployment", "podLabels"),
    powers: [],
    problems: [],
  };
}
