import { chartCatalogue, v1ChartCatalogue } from "../../../catalogue/chart.js";
import { mergeValues } from "../../../deploy/values.js";
import type { KeyPath } from "../../../model/location.js";
import type { Manifest } from "../../../model/manifest.js";
import { recordAt, textAt, valueAt } from "../../../model/values.js";
import {
  builtInPrompts,
  chartServer,
  controllerService,
  defaultModelObjects,
  toolServerObjects,
} from "../../chart/objects.js";
import { chartObject, isEnabled, type Shaped } from "../../chart/release.js";
import { isAtLeast } from "../../chart/version.js";

const POOL = "substrateWorkerPool";

/** `kagent install` turns the Harnesses and the pool on outside git, so an assumed chart has them. */
function harnessesAndPool(shaped: Shaped, assumed: boolean): Manifest[] {
  const { values, mainNamespace } = shaped;
  const isOn = (...keys: KeyPath): boolean => Boolean(valueAt(values, ...keys) ?? assumed);
  // 1.0.1 reads `harnesses`; later revisions of the chart call it `defaultHarnesses`.
  const key =
    ["defaultHarnesses", "harnesses"].find((each) => valueAt(values, each, "enabled")) ?? "defaultHarnesses";
  const name = textAt(values, POOL, "name") || "kagent-default";
  const location = textAt(values, key, "snapshotLocation");
  const substrate = {
    workerPoolRef: { name },
    snapshotPolicy: { location: location || "gs://ate-snapshots/kagent/" },
  };
  const runtimes = isOn(key, "enabled") ? ["kagent", "codex", "claude"] : [];
  const decidedBy = [key, location ? "snapshotLocation" : "enabled"];
  const pool = { apiVersion: "ate.dev/v1", spec: {} };
  return [
    ...runtimes
      .filter((runtime) => isEnabled(shaped, [key, runtime, "enabled"]))
      .map((runtime) =>
        chartObject(shaped, decidedBy, "Harness", mainNamespace, `${runtime}-default`, {
          spec: { [runtime]: {}, substrate },
        }),
      ),
    ...(isOn(POOL, "create")
      ? [chartObject(shaped, [POOL, "create"], "WorkerPool", mainNamespace, name, pool)]
      : []),
  ];
}

function v1Servers(shaped: Shaped): Manifest[] {
  const { values, fullname, mainNamespace } = shaped;
  const keys = ["kagent-tools", "remoteMCPServer", "allowedNamespaces"];
  const allowedNamespaces = recordAt(values, ...keys);
  const url = `http://${fullname}-controller.${mainNamespace}.svc.cluster.local:8083/mcp`;
  return [
    ...(Object.keys(allowedNamespaces).length > 0
      ? toolServerObjects(shaped, { allowedNamespaces }, keys)
      : toolServerObjects(shaped)),
    chartServer(shaped, [], mainNamespace, `${fullname}-api`, { url }),
    controllerService(shaped),
  ];
}

export function v1ChartObjects(shaped: Shaped, assumed: boolean): Manifest[] {
  const later = isAtLeast(shaped.version, "1.0.1") ? v1ChartCatalogue().providers : {};
  return [
    ...v1Servers(shaped),
    ...defaultModelObjects(shaped, mergeValues(chartCatalogue().providers, later)),
    ...builtInPrompts(shaped),
    ...harnessesAndPool(shaped, assumed),
  ];
}
