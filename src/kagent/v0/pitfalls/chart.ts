import { pitfallCatalogue } from "../../../catalogue/pitfalls.js";
import { placeOfValue } from "../../../deploy/values.js";
import type { Problem } from "../../../model/problem.js";
import { subjectOf, type Subject } from "../../../model/subject.js";
import { recordAt, textAt } from "../../../model/values.js";
import { spanOf, unlessPinned } from "../../chart/behaviour.js";
import { TOOLS_ENABLED } from "../../chart/objects.js";
import { enableKeys, isEnabled, mayBeUnseen, type Shaped } from "../../chart/release.js";
import { ignoredValues } from "./ignored-values.js";
import { refusedValues } from "./refused-values.js";

const TOOLS_SERVICE = "kagent-tools";

function unreachableToolServer(shaped: Shaped, server: Subject): Problem[] {
  const { release, values, toolsHost } = shaped;
  const span = spanOf(shaped, "tool-service-ignores-release");
  const isRenamed = textAt(values, "kagent-tools", "fullnameOverride") !== "";
  if (!span || isRenamed || toolsHost === TOOLS_SERVICE || !isEnabled(shaped, TOOLS_ENABLED)) return [];
  const cause = {
    type: "tool-service-name",
    host: toolsHost,
    service: TOOLS_SERVICE,
    fixedIn: span.before,
  } as const;
  return [
    { rule: "service-mismatch", subject: server, key: cause.type, cause, at: placeOfValue(release, []) },
  ];
}

function nullDeployment(shaped: Shaped): Problem[] {
  const { release, values } = shaped;
  const { name, valuesKey } = pitfallCatalogue().faultyAgent;
  const [span, keys] = [
    spanOf(shaped, "chart-agent-null-deployment"),
    enableKeys(shaped, "agents", valuesKey),
  ];
  if (!span || release.applyMode === "client-side" || !isEnabled(shaped, keys)) return [];
  // Other values may fill the block.
  const own = { ...recordAt(values, valuesKey), ...recordAt(values, "agents", valuesKey) };
  if (Object.keys(own).some((key) => !/^(enabled|modelConfigRef)$/.test(key))) return [];
  const isHelm = release.applyMode !== "server-side";
  return [
    {
      rule: "null-field",
      subject: subjectOf({ kind: "Agent", namespace: release.namespace, name }),
      key: "deployment",
      cause: { type: "chart-null-deployment", isHelm, switchPath: keys.join("."), fixedIn: span.before },
      at: placeOfValue(release, keys),
      atMost: isHelm || mayBeUnseen(shaped, valuesKey) ? "warning" : unlessPinned(shaped),
    },
  ];
}

/** What goes wrong between a release of the 0.x chart and its values. `server` is the built-in tool server. */
export function chartPitfalls(shaped: Shaped, server: Subject): Problem[] {
  // Another edition has values and version numbers of its own.
  if (shaped.release.version.startsWith("enterprise")) return [];
  return [
    ...refusedValues(shaped),
    ...ignoredValues(shaped),
    ...unreachableToolServer(shaped, server),
    ...nullDeployment(shaped),
  ];
}
