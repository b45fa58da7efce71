import type { ChartRelease } from "../../../deploy/deployment.js";
import { fileLine, type Problem } from "../../../model/problem.js";
import { subjectOf } from "../../../model/subject.js";
import { textMapAt, textsAt } from "../../../model/values.js";
import { SETTINGS_PATH, type Settings } from "../../../settings/settings.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import { extraObjects } from "../../chart/extra-objects.js";
import type { Installation } from "../../chart/installation.js";
import { chartObjects } from "./objects.js";
import { chartAccounts, openServices } from "../../chart/pods.js";
import { shape } from "../../chart/release.js";
import { chartSettings, otherValues } from "./settings.js";
import { servedTools } from "../../chart/tool-server.js";
import { chartVersion, isAtLeast, nearestKnown } from "../../chart/version.js";

function versionNote({ versionAt }: ChartRelease, written: string, version: string): Problem {
  return {
    rule: "chart-version-assumed",
    subject: null,
    key: written,
    cause: { type: "chart-version-assumed", written, reviewedAs: nearestKnown(version) },
    at: versionAt,
  };
}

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
  const { version, exact, newerThanKnown } = chartVersion(written);
  const shaped = shape(release, version);
  const { values, fullname, mainNamespace, toolsHost } = shaped;
  const named = textsAt(values, "controller", "watchNamespaces");
  const watchedNamespaces = named.length > 0 ? named : textsAt(values, "rbac", "namespaces");
  const server = subjectOf({
    kind: "RemoteMCPServer",
    namespace: mainNamespace,
    name: `${fullname}-tool-server`,
  });
  const patch = release.postRender ?? ((objects) => ({ objects, problems: [] }));
  const extra = extraObjects(shaped);
  const [own, added] = [patch(chartObjects(shaped)), patch(extra.objects)];
  return {
    assumed: !found,
    version,
    versionKnown: written !== "",
    newerThanKnown,
    at: release.versionAt,
    namespace: mainNamespace,
    defaultRuntime: isAtLeast(version, "0.10.0-0") ? "go" : "python",
    objects: own.objects,
    extraObjects: added.objects,
    defaultModel: subjectOf({ kind: "ModelConfig", namespace: mainNamespace, name: DEFAULT_MODEL }),
    toolServer: {
      server,
      service: subjectOf({ kind: "Service", namespace: release.namespace, name: toolsHost }),
      serviceAccount: subjectOf({ kind: "ServiceAccount", namespace: release.namespace, name: toolsHost }),
      tools: servedTools(shaped),
    },
    watchedNamespaces,
    runtimeDefaults: { disableBash: false, readsTokenVariables: true },
    agentPodLabels: textMapAt(values, "controller", "agentDeployment", "podLabels"),
    settings: chartSettings(shaped, server, watchedNamespaces),
    values: otherValues(shaped, release.version !== "" && !newerThanKnown),
    openServices: openServices(shaped),
    accounts: chartAccounts(shaped),
    problems: [
      ...own.problems,
      ...added.problems,
      ...extra.problems,
      ...(exact ? [] : [versionNote(release, written, version)]),
    ],
  };
}
