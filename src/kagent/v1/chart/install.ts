import { v1ChartCatalogue } from "../../../catalogue/chart.js";
import { placeOfValue } from "../../../deploy/values.js";
import type { KeyPath } from "../../../model/location.js";
import { subjectOf } from "../../../model/subject.js";
import { valueAt } from "../../../model/values.js";
import { chartValues } from "../../chart-values.js";
import type { Particulars } from "../../chart/installation.js";
import { TOOLS_ENABLED } from "../../chart/objects.js";
import { isEnabled, type Shaped } from "../../chart/release.js";
import { withoutToolChoice } from "../../chart/settings.js";
import { isAtLeast } from "../../chart/version.js";
import { DEFAULT_MODEL } from "../../v0/read/agent.js";
import { v1Subject } from "../kinds.js";
import { v1ChartObjects } from "./objects.js";
import { v1ChartSettings, v1WatchedNamespaces } from "./settings.js";

const DISABLE_BASH = ["config", "runtimeDefaults", "builtinTools", "disableBash"];
const PROPAGATION = ["config", "runtimeDefaults", "tokenPropagation", "enabled"];

export function v1Particulars(shaped: Shaped, isKnown: boolean, assumed: boolean): Particulars {
  const { release, values, version, fullname, mainNamespace: namespace } = shaped;
  const server = v1Subject("RemoteMCPServer", namespace, `${fullname}-tool-server`);
  // What we cannot read, such as a variable, counts as the wider choice.
  const mayBeOn = (...keys: KeyPath): boolean =>
    Boolean(valueAt(values, ...keys)) && valueAt(values, ...keys) !== "false";
  return {
    objects: v1ChartObjects(shaped, assumed),
    defaultModel: v1Subject("ModelConfig", namespace, DEFAULT_MODEL),
    server,
    apiService: subjectOf({ kind: "Service", namespace, name: `${fullname}-controller` }),
    vectorEnabled: assumed ? undefined : mayBeOn("config", "database", "vectorEnabled"),
    watchedNamespaces: v1WatchedNamespaces(shaped),
    runtimeDefaults: {
      disableBash: valueAt(values, ...DISABLE_BASH) === true,
      bashAt: assumed ? undefined : placeOfValue(release, DISABLE_BASH),
      tokenPropagationAt: mayBeOn(...PROPAGATION) ? placeOfValue(release, PROPAGATION) : undefined,
      readsTokenVariables: assumed || !isAtLeast(version, "1.0.0"),
    },
    agentPodLabels: {},
    settings: v1ChartSettings(shaped, server),
    values: chartValues(release, {
      catalogue: v1ChartCatalogue().values,
      values: withoutToolChoice(shaped),
      off: isEnabled(shaped, TOOLS_ENABLED) ? [] : ["kagent-tools"],
      isKnown,
    }),
  };
}
