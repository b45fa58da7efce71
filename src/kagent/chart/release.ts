import type { ChartRelease } from "../../deploy/deployment.js";
import { mergeSources, placeOfValue } from "../../deploy/values.js";
import { manifestOf } from "../../manifests/manifest.js";
import type { KeyPath } from "../../model/location.js";
import type { Manifest } from "../../model/manifest.js";
import { textAt, valueAt, type Fields } from "../../model/values.js";
import { KAGENT_GROUP } from "../kinds.js";
import { V1_GROUP, V1_VERSION } from "../v1/kinds.js";
import { spanOf } from "./behaviour.js";
import { isV1Version, type ChartVersion } from "./version.js";

/** A release with its values merged and its names worked out. */
export interface Shaped {
  readonly release: ChartRelease;
  readonly version: string;
  readonly isPinned: boolean;
  readonly values: Fields;
  readonly fullname: string;
  readonly mainNamespace: string;
  readonly toolsHost: string;
}

function cut(name: string): string {
  return name.slice(0, 63).replace(/-$/, "");
}

export function shape(release: ChartRelease, { version, isPinned }: ChartVersion): Shaped {
  const values = mergeSources(release.values);
  const suffixed = (suffix: string): string => (suffix ? `${release.name}-${suffix}` : release.name);
  const toolsSuffix =
    valueAt(values, "kagent-tools", "nameOverride") === undefined
      ? "tools"
      : textAt(values, "kagent-tools", "nameOverride");
  return {
    release,
    version,
    isPinned,
    values,
    fullname: cut(textAt(values, "fullnameOverride") || suffixed(textAt(values, "nameOverride"))),
    mainNamespace: textAt(values, "namespaceOverride") || release.namespace,
    toolsHost: textAt(values, "kagent-tools", "fullnameOverride") || suffixed(toolsSuffix),
  };
}

export function subchartName({ release, values }: Shaped, subchart: string): string {
  const name = textAt(values, subchart, "nameOverride") || subchart;
  return cut(
    textAt(values, subchart, "fullnameOverride") ||
      (release.name.includes(name) ? release.name : `${release.name}-${name}`),
  );
}

/** The keys have moved between releases, and each release reads only its own. */
export function enableKeys(shaped: Shaped, group: "agents" | "tools", key: string): KeyPath {
  const topLevel = spanOf(shaped, group === "agents" ? "agent-switches-at-top" : "server-switches-at-top");
  return topLevel ? [key, "enabled"] : [group, key, "enabled"];
}

/** Helm takes only a boolean for a condition, so the text "false" leaves it on. */
export function isEnabled({ values }: Shaped, keys: KeyPath): boolean {
  return valueAt(values, ...keys) !== false;
}

/** An object of the chart. It is located at the value that decides it. */
export function chartObject(
  { release, version }: Shaped,
  decidedBy: KeyPath,
  kind: string,
  namespace: string,
  name: string,
  rest: Fields,
): Manifest {
  const own = isV1Version(version) ? `${V1_GROUP}/${V1_VERSION}` : `${KAGENT_GROUP}/v1alpha2`;
  const apiVersion = /^(Agent|ModelConfig|RemoteMCPServer|Harness)$/.test(kind) ? own : "v1";
  return manifestOf(
    { apiVersion, kind, metadata: { name, namespace }, ...rest },
    placeOfValue(release, decidedBy),
  );
}

/** Whether a source that we cannot read may set the value at this dotted path. */
export function mayBeUnseen({ release }: Shaped, path: string): boolean {
  return (release.unseenValues ?? []).some(
    (unseen) => unseen === "" || `${path}.`.startsWith(`${unseen}.`) || unseen.startsWith(`${path}.`),
  );
}
