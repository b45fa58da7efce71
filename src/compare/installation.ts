import type { Environment } from "../deploy/deployment.js";
import { unique, uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import {
  isUnderReview,
  type ChartSetting,
  type ChartValues,
  type InstalledChart,
  type Inventory,
} from "../model/inventory.js";
import { settingKey, type DependencySetting } from "../model/setting.js";
import { partsOf, type Subject } from "../model/subject.js";
import type { Comparison } from "./comparison.js";
import { exposureChanges } from "./exposure.js";
import { grantChanges } from "./grants.js";
import { settingDirection, settingEdits, type SettingEdit } from "./settings.js";

/** The 1.0 agents that a value of their chart reaches. Those of 0.x are told of by the chart's row alone. */
function reachedBy({ head }: Comparison, { generation }: InstalledChart, item: string): Subject[] {
  if (generation === 0 || /^(ui|oauth2-proxy|kagent-tools)\./.test(item)) return [];
  const runtime = /^config\.harnessImages\.(\w+)$/.exec(item)?.[1];
  return head.objects
    .filter(
      (object) => object.role === "agent" && isUnderReview(object) && partsOf(object.subject).otherGroup,
    )
    .filter(({ agent }) => runtime === undefined || (agent?.runtime === runtime && agent.image === ""))
    .map(({ subject }) => subject);
}

function settingChanges(
  comparison: Comparison,
  chart: InstalledChart,
  before: ChartSetting,
  after: ChartSetting,
): Difference[] {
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
      affects:
        server === undefined ? reachedBy(comparison, chart, item) : comparison.head.agentsAbove(server),
      before,
      after,
      at,
      side: "head",
      content: [item, values],
    },
  ];
}

function coversKey(parts: readonly string[], key: string): boolean {
  return parts.some((part) => key === part || key.startsWith(`${part}.`) || key.startsWith(`${part}[`));
}

function isUnused({ off, ignored, guards }: ChartValues, key: string): boolean {
  return !guards.includes(key) && coversKey([...off, ...ignored], key);
}

/** A value that is set counts where the head reads it, and one that is removed where the base did. */
function hasEffect(base: ChartValues, head: ChartValues, { setting, after }: SettingEdit): boolean {
  const key = setting.container ?? setting.item;
  return !isUnused(head, key) && (after !== undefined || !coversKey(base.ignored, key));
}

/**
 * What another generation's values come to under this one's defaults and keys. A value that has no counterpart is
 * left out, unless it restricted something.
 */
function carriedOver(
  { values: before }: InstalledChart,
  { values: after, at }: InstalledChart,
): DependencySetting[] {
  const kept = new Set(after.settings.map(settingKey));
  const written = settingEdits(before.defaults, before.settings)
    .flatMap((edit) => edit.after ?? [])
    .map((setting) => ({ ...setting, item: after.moved[setting.item] ?? setting.item }))
    .filter((setting) => kept.has(settingKey(setting)) || setting.effect === "restricts");
  return uniqueBy([...written, ...after.defaults.map((setting) => ({ ...setting, at }))], settingKey);
}

/** Without its address, a part of the chart calls its default or nothing. That of a guard or a model is another matter. */
function isAddressDropped({ after, setting: { sort, item } }: SettingEdit): boolean {
  return (
    !after &&
    sort === "field" &&
    /\.(url|endpoint)$/.test(item) &&
    !/proxy|auth|oidc|gateway|polic|guard|provider/i.test(item)
  );
}

function valueChanges(comparison: Comparison, base: InstalledChart, head: InstalledChart): Difference[] {
  const after = head.values;
  const before =
    base.generation === head.generation && !base.assumed ? base.values.settings : carriedOver(base, head);
  const changes = settingEdits(before, after.settings)
    .filter((edit) => hasEffect(base.values, after, edit))
    .map((edit): Difference => {
      const { container, item, at } = edit.setting;
      return {
        type: "chart-value",
        kind: "chart-setting-changed",
        subject: null,
        item: container === undefined ? item : `${container}.${item}`,
        direction: isAddressDropped(edit) ? "neutral" : settingDirection(edit.before, edit.after),
        affects: head.generation === 1 ? reachedBy(comparison, head, container ?? item) : undefined,
        before: edit.before,
        after: edit.after,
        at,
        side: edit.after ? "head" : "base",
        content: [settingKey(edit.setting), edit.after?.content],
      };
    });
  if (!base.assumed) return changes;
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
      at: head.at,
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
    ...chartsOf(head).flatMap((chart) => chartChanges(comparison, formerChart(comparison, chart), chart)),
    ...accountChanges(comparison),
    ...exposureChanges(base.installation.exposures, head.installation.exposures),
  ];
}

function chartsOf({ installation }: Inventory): InstalledChart[] {
  return [installation, installation.beside ?? []].flat().filter(({ assumed }) => !assumed);
}

/** The base's release of that generation, or else the one that it replaces. Beside one that stays, it is a first installation. */
function formerChart({ base, head }: Comparison, chart: InstalledChart): InstalledChart {
  const same = chartsOf(base).find(({ generation }) => generation === chart.generation);
  return same ?? { ...base.installation, assumed: base.installation.assumed || chartsOf(head).length > 1 };
}

function chartChanges(comparison: Comparison, before: InstalledChart, after: InstalledChart): Difference[] {
  const former = new Map(
    before.settings.map((setting) => [after.values.moved[setting.item] ?? setting.item, setting]),
  );
  const unset = (setting: ChartSetting): ChartSetting =>
    setting.form === "text" ? { ...setting, values: [""], source: "" } : setting;
  const changes = after.settings
    .filter(({ item }) => !isUnused(after.values, item))
    .flatMap((setting) =>
      settingChanges(comparison, after, former.get(setting.item) ?? unset(setting), setting),
    )
    .concat(valueChanges(comparison, before, after));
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
