import type { Environment } from "../deploy/deployment.js";
import type { Difference } from "../model/difference.js";
import type { ChartSetting } from "../model/inventory.js";
import type { Comparison } from "./comparison.js";

function settingChanges({ head }: Comparison, before: ChartSetting, after: ChartSetting): Difference[] {
  const within = (inner: ChartSetting, outer: ChartSetting): boolean =>
    outer.values.includes("*") || inner.values.every((value) => outer.values.includes(value));
  if (before === after || (within(after, before) && within(before, after))) return [];
  const { item, server, at, values } = after;
  return [
    {
      type: "chart-setting",
      kind: "chart-setting-changed",
      subject: server ?? null,
      item,
      direction: within(after, before) ? "narrower" : "wider",
      affects: server === undefined ? [] : head.agentsAbove(server),
      before,
      after,
      at,
      side: "head",
      content: [item, values],
    },
  ];
}

/** What the chart's version and values change, besides its objects. */
export function installationChanges(comparison: Comparison): Difference[] {
  const [before, after] = [comparison.base.installation, comparison.head.installation];
  if (after.assumed) return [];
  const former = new Map(before.settings.map((setting) => [setting.item, setting]));
  const changes = after.settings.flatMap((setting) =>
    settingChanges(comparison, former.get(setting.item) ?? setting, setting),
  );
  if (before.assumed || before.version === after.version) return changes;
  return [
    ...changes,
    {
      type: "chart-version",
      kind: "chart-version-changed",
      subject: null,
      item: "version",
      direction: "neutral",
      before: before.version,
      after: after.version,
      at: after.at,
      side: "head",
      content: after.version,
    },
  ];
}

export function environmentChanges({ name, createdAt: at }: Environment): Difference[] {
  if (!at) return [];
  return [
    {
      type: "environment",
      kind: "environment-created",
      subject: null,
      item: name,
      direction: "neutral",
      at,
      side: "head",
      content: name,
    },
  ];
}
