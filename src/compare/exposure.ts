import { isGuardOf } from "../catalogue/settings.js";
import { isSection } from "../cluster/settings/settings.js";
import { unique, uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { Exposure, Guard } from "../model/exposure.js";
import { canonical } from "../model/hash.js";
import { nameOf } from "../model/subject.js";
import { settingChange, settingEdits, type SettingEdit } from "./settings.js";

function isWithin(inner: Exposure, outer: Exposure): boolean {
  return (
    inner.service === outer.service &&
    inner.through === outer.through &&
    (outer.host === "" || inner.host === outer.host) &&
    inner.prefix.startsWith(outer.prefix)
  );
}

function guardsLike({ guards }: Exposure, { setting }: SettingEdit): Guard[] {
  return guards.filter(({ container }) => container === setting.container);
}

/** A first guard of its kind, or a first login, can only take away from "everyone". */
function isFirstGuard(edit: SettingEdit, before: Exposure): boolean {
  const earlier = guardsLike(before, edit);
  if (edit.setting.container === "" || edit.before) return false;
  if (earlier.length === 0) return true;
  // A second login may be another way to pass the first, or supply the claims that a rule trusts.
  return (
    isGuardOf("logins", edit.setting.item) &&
    before.guards.every((each) => !each.holder || isSection(each) || isGuardOf("open", each.item))
  );
}

/** A policy goes from some listeners or rules to all. Beside another of its kind, it might now lose to that one. */
function coversAll(edit: SettingEdit, before: Exposure, after: Exposure): boolean {
  const [old, now] = [guardsLike(before, edit), guardsLike(after, edit)];
  const isAlone = (guards: readonly Guard[]): boolean =>
    unique(guards.map(({ holder }) => holder)).length === 1;
  return isSection(edit.setting) && !now.some(isSection) && isAlone(old) && isAlone(now);
}

function guardChanges(before: Exposure, after: Exposure): Difference[] {
  return settingEdits(before.guards, after.guards).map((edit) => {
    const onlyGuards = isFirstGuard(edit, before) || coversAll(edit, before, after);
    return {
      ...settingChange(after.subject, edit),
      ...(onlyGuards && { direction: "neutral" }),
      type: "exposure-guard",
      kind: "exposure-changed",
      traits: undefined,
      service: after.service,
      before: edit.before,
      after: edit.after,
    };
  });
}

function wayChange(exposure: Exposure, event: "added" | "removed"): Difference {
  const { subject, service, through, host, prefix, guards, at } = exposure;
  return {
    type: "exposure",
    kind: `exposure-${event}`,
    subject,
    item: nameOf(service),
    direction: event === "added" ? "wider" : "narrower",
    exposure,
    at,
    side: event === "added" ? "head" : "base",
    content: [service, through, host, prefix, guards.map(({ item, content }) => [item, content])],
  };
}

/** Ways in to kagent's own Services that come or go, and edits of what guards those that stay. */
export function exposureChanges(base: readonly Exposure[], head: readonly Exposure[]): Difference[] {
  const changes = head.flatMap((after) => {
    // The longest match takes the request, so its guards are those that a caller met before.
    const rank = ({ subject, host, prefix }: Exposure): number =>
      Number(host !== "") * 10_000 + prefix.length * 2 + Number(subject === after.subject);
    const [before] = base.filter((each) => isWithin(after, each)).sort((a, b) => rank(b) - rank(a));
    return before ? guardChanges(before, after) : [wayChange(after, "added")];
  });
  const gone = base.filter((before) => !head.some((after) => isWithin(before, after)));
  return uniqueBy(
    [...changes, ...gone.map((each) => wayChange(each, "removed"))],
    ({ kind, subject, content }) => canonical([kind, subject, content]),
  );
}
