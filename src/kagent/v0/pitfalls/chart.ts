import { placeOfValue } from "../../../deploy/values.js";
import type { Problem } from "../../../model/problem.js";
import type { Subject } from "../../../model/subject.js";
import { textAt } from "../../../model/values.js";
import { spanOf } from "../../chart/behaviour.js";
import { TOOLS_ENABLED } from "../../chart/objects.js";
import { isEnabled, type Shaped } from "../../chart/release.js";
import { ignoredValues } from "./ignored-values.js";
import { refusedValues } from "./refused-values.js";

const TOOLS_SERVICE = "kagent-tools";

function unreachableToolServer(shaped: Shaped, server: Subject): Problem[] {
  const { release, values, toolsHost } = shaped;
  const span = spanOf(shaped, "tool-service-name-fixed");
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

/** What goes wrong between a release of the 0.x chart and its values. `server` is the built-in tool server. */
export function chartPitfalls(shaped: Shaped, server: Subject): Problem[] {
  // Another edition has values and version numbers of its own.
  if (shaped.release.version.startsWith("enterprise")) return [];
  return [...refusedValues(shaped), ...ignoredValues(shaped), ...unreachableToolServer(shaped, server)];
}
