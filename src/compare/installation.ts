import type { Environment } from "../deploy/deployment.js";
import { unique } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { ChartSetting, ChartValues } from "../model/inventory.js";
import { settingKey } from "../model/setting.js";
import type { Comparison } from "./comparison.js";
import { exposureChanges } from "./exposure.js";
import { grantChanges } from "./grants.js";
import { settingDirection, settingEdits } from "./settings.js";

function settingChanges({ head }: Comparison, before: ChartSetting, after: ChartSetting): Difference[] {
  const within = (inner: ChartSetting, outer: ChartSetting): boolean =>
    outer.values.includes("*") || inner.values.every((value) => outer.values.includes(value));
  if (before === after || after.isFollowed || (within(after, before) && within(before, after))) return [];
  const { item, server, at, values, source } = after;
  const isSameCode = source !== undefined && (source === "" || source === before.source);
  return [
    {
      type: "chart-setting",
      kind: "chart-setting-changed",
      subject: server ?? null,
      item,
      direction: within(after, before) ? "narrower" : isSameCode ? "neutral" : "wider",
      affects: server === undefined ? [] : head.agentsAbove(server),
      before,
      after,
      at,
      side: "head",
      content: [item, values],
    },
  ];
}

function isUnused({ unused, guards }: ChartValues, key: string): boolean {
  return (
    !guards.includes(key) &&
    unused.some((part) => key === part || key.startsWith(`${part}.`) || key.startsWith(`${part}[`))
  );
}

function valueChanges({ base, head }: Comparison): Difference[] {
  const [before, after] = [base.installation.values, head.installation.values];
  const changes = settingEdits(before.settings, after.settings)
    .filter(({ setting }) => !isUnused(after, setting.container ?? setting.item))
    .map((edit): Difference => {
      const { container, item, at } = edit.setting;
      return {
        type: "chart-value",
        kind: "chart-setting-changed",
        subject: null,
        item: container === undefined ? item : `${container}.${item}`,
        direction: settingDirection(edit.before, edit.after),
        before: edit.before,
        after: edit.after,
        at,
        side: edit.after ? "head" : "base",
        content: [settingKey(edit.setting), edit.after?.content],
      };
    });
  if (!base.installation.assumed) return changes;
  // A first installation has no earlier values, so one row stands for all that need a look.
  const wider = changes.filter(({ direction }) => direction === "wider");
  if (wider.length === 0) return [];
  return [
    {
      type: "first-values",
      kind: "chart-setting-changed",
      subject: null,
      item: "values",
      direction: "wider",
      keys: unique(wider.map(({ item }) => item.split(/[.[]/)[0] ?? item)),
      at: head.installation.at,
      side: "head",
      content: wider.map(({ content }) => content),
    },
  ];
}

function accountChanges(comparison: Comparison): Difference[] {
  const { base, head } = comparison;
  return head.installation.accounts.flatMap(({ account, grants }) => {
    const former = base.installation.accounts.find((each) => each.account === account);
    return grantChanges(comparison, account, former?.grants ?? [], grants);
  });
}

/** What changes in kagent's own installation, besides the chart's objects. */
export function installationChanges(comparison: Comparison): Difference[] {
  const { base, head } = comparison;
  return [
    ...chartChanges(comparison),
    ...accountChanges(comparison),
    ...exposureChanges(base.installation.exposures, head.installation.exposures),
  ];
}

function chartChanges(comparison: Comparison): Difference[] {
  const [before, after] = [comparison.base.installation, comparison.head.installation];
  if (after.assumed) return [];
  const former = new Map(before.settings.map((setting) => [setting.item, setting]));
  const changes = after.settings
    .filter(({ item }) => !isUnused(after.values, item))
    .flatMap((setting) => settingChanges(comparison, former.get(setting.item) ?? setting, setting))
    .concat(valueChanges(comparison));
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
