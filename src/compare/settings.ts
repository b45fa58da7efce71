import { groupBy, unique, uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import { fingerprint } from "../model/hash.js";
import type { Direction } from "../model/review.js";
import { settingKey, type Argument, type DependencySetting } from "../model/setting.js";
import type { Subject } from "../model/subject.js";

function idsOf(all: readonly Argument[] = [], ...sorts: Argument["sort"][]): string[] {
  return all.filter(({ sort }) => sorts.includes(sort)).map(({ id }) => id);
}

function isSubset(inner: readonly string[], outer: readonly string[]): boolean {
  return inner.every((each) => outer.includes(each));
}

function argumentsDirection(before: readonly Argument[] = [], after: readonly Argument[] = []): Direction {
  const [had, has] = [idsOf(before, "restriction"), idsOf(after, "restriction")];
  if (idsOf(before, "other").join() !== idsOf(after, "other").join() || !isSubset(had, has)) return "wider";
  return isSubset(has, had) ? "neutral" : "narrower";
}

/** What an edit of one setting does. `neutral` is for a routine one. What we cannot order counts as wider. */
export function settingDirection(
  before: DependencySetting | undefined,
  after: DependencySetting | undefined,
): Direction {
  if (before?.arguments ?? after?.arguments) return argumentsDirection(before?.arguments, after?.arguments);
  if (after?.effect === "restricts")
    return before?.effect === "restricts" && before.item.includes("capabilities") ? "wider" : "narrower";
  if (!after && before?.effect === "grants") return "narrower";
  if (before?.allows && after?.allows && isSubset(after.allows, before.allows)) return "narrower";
  const isRoutine = [before, after].every((each) => !each || each.routine);
  return isRoutine && before?.effect !== "restricts" ? "neutral" : "wider";
}

export interface SettingEdit {
  readonly before?: DependencySetting;
  readonly after?: DependencySetting;
  readonly setting: DependencySetting;
}

/** What is part of a larger edit has no row: the settings of a container that comes or goes, or the tag of another image. */
export function settingEdits(
  base: readonly DependencySetting[],
  head: readonly DependencySetting[],
): SettingEdit[] {
  const [before, after] = [base, head].map((side) => new Map(side.map((each) => [settingKey(each), each])));
  const edits = uniqueBy([...head, ...base], settingKey)
    .map((setting) => ({
      setting,
      before: before?.get(settingKey(setting)),
      after: after?.get(settingKey(setting)),
    }))
    .filter((edit) => edit.before?.content !== edit.after?.content);
  const larger = new Set(edits.map(({ setting }) => settingKey(setting)));
  return edits.filter(
    ({ setting }) =>
      !(
        setting.container !== undefined &&
        larger.has(settingKey({ sort: "container", item: setting.container }))
      ) && !(setting.sort === "version" && larger.has(settingKey({ ...setting, sort: "image" }))),
  );
}

/** The names of the list items that a field lies in, outermost first. */
function listItemsOf({ sort, item }: DependencySetting): string[] {
  return sort === "field" ? Array.from(item.matchAll(/\]/g), ({ index }) => item.slice(0, index + 1)) : [];
}

/** A list item that comes or goes whole, such as a route's backend, is one edit and not one for each of its fields. */
export function withWholeItems(
  edits: readonly SettingEdit[],
  base: readonly DependencySetting[],
  head: readonly DependencySetting[],
): SettingEdit[] {
  if (edits.length < 2) return [...edits];
  const [onBase, onHead] = [base, head].map((side) => new Set(side.flatMap(listItemsOf)));
  const itemOf = ({ before, after, setting }: SettingEdit): string | undefined =>
    (before && after) || setting.effect || setting.routine || setting.container !== undefined
      ? undefined
      : listItemsOf(setting).find((item) => !(after ? onBase : onHead)?.has(item));
  return [...groupBy(edits, (edit) => itemOf(edit) ?? settingKey(edit.setting))].map(([item, all]) => {
    const [first] = all;
    if (all.length === 1) return first;
    const setting = {
      ...first.setting,
      item,
      content: fingerprint(all.map((each) => [each.setting.item, each.setting.content])),
      shown: unique(all.flatMap((each) => each.setting.shown ?? [])).join(", ") || null,
      allows: undefined,
      arguments: undefined,
    };
    return first.after ? { setting, after: setting } : { setting, before: setting };
  });
}

export function settingChange(
  subject: Subject,
  edit: SettingEdit,
  all: readonly DependencySetting[] = [],
): Difference & { readonly type: "setting" } {
  const { before, after, setting } = edit;
  // An approval of a container or an image is bound to all that came with it.
  const parts = all.filter((each) =>
    setting.sort === "container"
      ? each.container === setting.item
      : setting.sort === "image" && settingKey({ ...each, sort: "image" }) === settingKey(setting),
  );
  return {
    type: "setting",
    kind: `setting-${!before ? "added" : after ? "changed" : "removed"}`,
    subject,
    item: setting.item,
    direction: settingDirection(before, after),
    before,
    after,
    at: setting.at,
    side: after ? "head" : "base",
    traits: {
      capability: "setting",
      privileged: after?.effect === "grants" && /(^|\.)(privileged$|hostPath\.)/.test(after.item),
    },
    content: [settingKey(setting), after?.content, parts.map((each) => [settingKey(each), each.content])],
  };
}
