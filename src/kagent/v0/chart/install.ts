import { subjectOf } from "../../../model/subject.js";
import { textAt, textMapAt, textsAt } from "../../../model/values.js";
import { NO_VALUES } from "../../chart-values.js";
import { spanOf } from "../../chart/behaviour.js";
import type { Particulars } from "../../chart/installation.js";
import { mayBeUnseen, subchartName, type Shaped } from "../../chart/release.js";
import { DEFAULT_MODEL } from "../read/agent.js";
import { chartObjects } from "./objects.js";
import { chartSettings, otherValues } from "./settings.js";

function keepsVectors(shaped: Shaped): boolean | undefined {
  const path = "database.postgres.vectorEnabled";
  if (!spanOf(shaped, "database-values") || mayBeUnseen(shaped, path)) return undefined;
  return !/^(false)?$/.test(textAt(shaped.values, ...path.split(".")));
}

export function v0Particulars(shaped: Shaped, isKnown: boolean, assumed: boolean): Particulars {
  const { values, fullname, mainNamespace: namespace } = shaped;
  const named = textsAt(values, "controller", "watchNamespaces");
  const watchedNamespaces = named.length > 0 ? named : textsAt(values, "rbac", "namespaces");
  const server = subjectOf({ kind: "RemoteMCPServer", namespace, name: `${fullname}-tool-server` });
  return {
    objects: chartObjects(shaped),
    defaultModel: subjectOf({ kind: "ModelConfig", namespace, name: DEFAULT_MODEL }),
    server,
    retiredService: spanOf(shaped, "querydoc")
      ? undefined
      : subjectOf({
          kind: "Service",
          namespace: shaped.release.namespace,
          name: subchartName(shaped, "querydoc"),
        }),
    vectorEnabled:
      assumed || shaped.release.version.startsWith("enterprise") ? undefined : keepsVectors(shaped),
    watchedNamespaces,
    runtimeDefaults: { disableBash: false, readsTokenVariables: true },
    agentPodLabels: textMapAt(values, "controller", "agentDeployment", "podLabels"),
    settings: chartSettings(shaped, server, watchedNamespaces),
    values: assumed ? NO_VALUES : otherValues(shaped, isKnown),
  };
}
