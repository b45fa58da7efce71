import { uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { Exposure } from "../model/exposure.js";
import { canonical } from "../model/hash.js";
import { nameOf } from "../model/subject.js";
import { settingChange, settingEdits } from "./settings.js";

function isWithin(inner: Exposure, outer: Exposure): boolean {
  return (
    inner.service === outer.service &&
    inner.through === outer.through &&
    (outer.host === "" || inner.host === outer.host) &&
    inner.prefix.startsWith(outer.prefix)
  );
}

function guardChanges(before: Exposure, after: Exposure): Difference[] {
  return settingEdits(before.guards, after.guards).map((edit) => {
    const { container } = edit.setting;
    // A first guard of its kind can only take away from "everyone".
    const isFirst = container !== "" && !before.guards.some((each) => each.container === container);
    return {
      ...settingChange(after.subject, edit),
      ...(isFirst && { direction: "neutral" }),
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
