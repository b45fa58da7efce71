import { hashedValues } from "../model/capability.js";
import { allowsAnyEgress, type Capability, type Grant } from "../model/capability.js";
import { lazy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, isUnderReview, settingsOfObject, type InventoryObject } from "../model/inventory.js";
import type { Direction } from "../model/review.js";
import type { DependencySetting } from "../model/setting.js";
import { nameOf, partsOf, type Subject } from "../model/subject.js";
import type { Comparison, Pair } from "./comparison.js";
import { grantChanges } from "./grants.js";
import { settingChange, settingEdits, withWholeItems, type SettingEdit } from "./settings.js";

const IDENTITY: readonly Grant["kind"][] = ["service-account", "rbac", "cloud-identity"];

const REWRITES = /transformation|modifier|rewrite|passthrough|backend\.auth|forwardOriginalToken/i;

function isDependency(object: InventoryObject | undefined): object is InventoryObject {
  return object?.role === "dependency" && isUnderReview(object);
}

/** The settings that bear on an agent: of a route, only the rules that its requests take. */
function settingsReached(
  { base, head }: Comparison,
  object: InventoryObject,
  isBehindService: boolean,
): DependencySetting[] {
  const taken = lazy(
    () =>
      new Set([base, head].flatMap((side) => side.users(object.subject).flatMap(({ rules = [] }) => rules))),
  );
  return settingsOfObject(object).filter(
    ({ rule, item }) =>
      (rule === undefined || taken().has(rule)) && !(isBehindService && item.endsWith(".serviceAccountName")),
  );
}

/** A Service's port that comes or goes leads no present request elsewhere. */
function isNews({ before, after, setting }: SettingEdit): boolean {
  return !setting.rule?.startsWith("Service/") || (before !== undefined && after !== undefined);
}

/** The edits of a workload, route, policy or release that agents reach. */
export function dependencyChanges(comparison: Comparison, { before, after }: Pair): Difference[] {
  const { head } = comparison;
  if (!before || head.agentsAbove(after.subject).length === 0) return [];
  // A Service's rows tell who its pods are.
  const isBehindService =
    after.pods === true && head.users(after.subject).some(({ role }) => role === "service");
  const [old = [], now = []] = [before, after].map((object) =>
    settingsReached(comparison, object, isBehindService),
  );
  const [had = [], has = []] = [before, after].map((object) =>
    grantsOf(object).filter(({ kind }) => !isBehindService || !IDENTITY.includes(kind)),
  );
  return [
    ...withWholeItems(settingEdits(old, now).filter(isNews), old, now).map((edit) =>
      settingChange(after.subject, edit, now),
    ),
    ...grantChanges(comparison, after.subject, had, has),
  ];
}

function linkChange(
  owner: Subject,
  object: InventoryObject,
  event: "added" | "removed",
  direction: Direction,
): Difference {
  return {
    type: `dependency-${event}`,
    kind: `dependency-${event}`,
    subject: object.subject,
    owner,
    item: nameOf(object.subject),
    direction,
    at: object.at,
    side: event === "added" ? "head" : "base",
    traits: { capability: "dependency" },
    content: [
      owner,
      event === "added"
        ? object.capabilities.map((each) =>
            "content" in each ? each.content : "values" in each ? hashedValues(each) : "",
          )
        : null,
    ],
  };
}

/** A first policy can only take away from "all", unless it brings a credential or an address, or rewrites requests. */
function isFirstGuard(policy: InventoryObject, owner: InventoryObject): boolean {
  const { kind } = partsOf(policy.subject);
  // Network policies of all kinds add up.
  const isFirst =
    !owner.dependsOn.some((each) => partsOf(each).kind === kind) &&
    (!kind.endsWith("NetworkPolicy") || grantsOf(owner).some(allowsAnyEgress));
  return (
    /(Policy|Authentication)$/.test(kind) &&
    isFirst &&
    policy.dependsOn.length === 0 &&
    !settingsOfObject(policy).some(({ item }) => REWRITES.test(item))
  );
}

/** What comes to stand behind an object, or no longer does. `isEdited` says that its own rows tell of what it names. */
export function linkChanges(
  comparison: Comparison,
  { before, after }: Pair,
  isEdited: boolean,
): Difference[] {
  const { base, head } = comparison;
  if (!before) return [];
  const linksOnlyIn = (
    own: InventoryObject,
    side: InventoryIndex,
    other: InventoryObject,
    otherSide: InventoryIndex,
  ): InventoryObject[] =>
    own.dependsOn
      .filter((subject) => !other.dependsOn.includes(subject) || !otherSide.get(subject))
      .filter((subject) => !isEdited || (own.attached?.includes(subject) ?? false))
      .map(side.get)
      .filter(isDependency);
  const [lost, gained] = [linksOnlyIn(before, base, after, head), linksOnlyIn(after, head, before, base)];
  if (lost.length + gained.length === 0 || head.agentsAbove(after.subject).length === 0) return [];
  const isAlike = (a: InventoryObject, b: InventoryObject): boolean =>
    partsOf(a.subject).kind === partsOf(b.subject).kind || (a.pods === true && b.pods === true);
  const changes = gained.flatMap((object) => {
    const index = lost.findIndex((each) => isAlike(each, object));
    // One that takes the place of another is compared with it, so a rename is nothing.
    if (index >= 0)
      return dependencyChanges(comparison, {
        before: withSubject(lost.splice(index, 1)[0], object.subject),
        after: object,
      });
    if (object.capabilities.length === 0) return [];
    return [linkChange(after.subject, object, "added", isFirstGuard(object, before) ? "neutral" : "wider")];
  });
  // Pods that go leave nothing to call. Anything else may have been a guard.
  return [
    ...changes,
    ...lost
      .filter(({ capabilities }) => capabilities.length > 0)
      .map((object) => linkChange(after.subject, object, "removed", object.pods ? "neutral" : "wider")),
  ];
}

function withSubject(object: InventoryObject | undefined, subject: Subject): InventoryObject | undefined {
  const moved = (each: Capability): Capability =>
    each.kind === "setting" && each.rule
      ? { ...each, rule: subject + each.rule.slice(each.rule.indexOf(" ")) }
      : each;
  return object && { ...object, subject, capabilities: object.capabilities.map(moved) };
}
