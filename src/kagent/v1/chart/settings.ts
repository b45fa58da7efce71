import { v1ChartCatalogue } from "../../../catalogue/chart.js";
import { placeOfValue } from "../../../deploy/values.js";
import { unique } from "../../../model/collections.js";
import type { ChartSetting } from "../../../model/inventory.js";
import type { KeyPath } from "../../../model/location.js";
import type { Subject } from "../../../model/subject.js";
import { textsAt, valueAt } from "../../../model/values.js";
import { imageSource } from "../../chart-values.js";
import type { Shaped } from "../../chart/release.js";
import { imageChoices, namespaceScope, replaceable, toolServerSettings } from "../../chart/settings.js";
import { imageArtifact } from "../../v0/program.js";

/** Each holds a whole image reference. */
const WHOLE_IMAGES = [
  ...["kagent", "codex", "claude"].map((runtime) => `config.harnessImages.${runtime}`),
  "config.sandboxes.guestImage",
  "substrateWorkerPool.workerImage",
];
const OWN_IMAGE = /^ghcr\.io\/kagent-dev\//;
const [WATCHED, BOUND, GLOBAL] = [
  ["config", "kubernetes", "watchNamespaces"],
  ["rbac", "namespaces"],
  ["global", "watchNamespaces"],
];

/** Where the controller has Roles. An empty `rbac.namespaces` means everywhere, whatever the global list says. */
function boundNamespaces({ values, mainNamespace }: Shaped): readonly string[] {
  if (Array.isArray(valueAt(values, ...BOUND))) return textsAt(values, ...BOUND);
  const global = textsAt(values, ...GLOBAL);
  return global.length > 0 ? unique([...global, mainNamespace]) : [];
}

export function v1WatchedNamespaces(shaped: Shaped): readonly string[] {
  const named = textsAt(shaped.values, ...WATCHED);
  return named.length > 0 ? named : boundNamespaces(shaped);
}

function wholeImage(shaped: Shaped, item: string): ChartSetting {
  const setting = replaceable(shaped, item);
  const name = setting.values[0] ?? "";
  return {
    ...setting,
    source: name === "" || OWN_IMAGE.test(name) ? "" : imageArtifact({ name, keys: [] }).identity,
  };
}

/** The values that give the chart's own workloads power, or choose the code that runs agents. */
export function v1ChartSettings(shaped: Shaped, server: Subject): ChartSetting[] {
  const { release, values } = shaped;
  const catalogue = v1ChartCatalogue().values;
  const scope = (keys: KeyPath, namespaces: readonly string[]): ChartSetting => ({
    item: keys.join("."),
    form: "namespaces",
    values: namespaceScope(namespaces),
    at: placeOfValue(release, [keys, BOUND, GLOBAL].find((each) => valueAt(values, ...each)) ?? keys),
  });
  return [
    ...toolServerSettings(shaped, server),
    replaceable(shaped, "proxy.url"),
    {
      ...replaceable(shaped, "global.imageRegistry"),
      source: imageSource(catalogue, "registry", valueAt(values, "global", "imageRegistry")),
    },
    ...imageChoices(shaped, catalogue),
    ...WHOLE_IMAGES.map((item) => wholeImage(shaped, item)),
    { ...scope(BOUND, boundNamespaces(shaped)), isFollowed: textsAt(values, ...WATCHED).length === 0 },
    scope(WATCHED, v1WatchedNamespaces(shaped)),
  ];
}
