import { groupBy, lazy, uniqueBy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { isKagentObject, grantsOf, isReadObject, isUnderReview, type Inventory } from "../model/inventory.js";
import type { Problem } from "../model/problem.js";
import type { Subject } from "../model/subject.js";
import { formerObject, type Comparison } from "./comparison.js";
import { dependencyChanges, linkChanges } from "./dependencies.js";
import { unreadableChanges } from "./fields.js";
import { isLinked, ownPart } from "./linked.js";
import { objectChanges, partChanges, removal } from "./objects.js";
import { findRenames } from "./renames.js";
import { ratedAsSecretSource, secretChanges } from "./secrets.js";
import { namespaceComparer, serviceChanges } from "./supporting.js";

/** A model that no agent uses sends nothing. The chart's default counts as used. */
function usesOn({ objects, installation }: Inventory): Set<string> {
  const uses = new Set<string>();
  const defaults = [installation.defaultModel, installation.beside?.defaultModel];
  for (const object of objects) {
    if (object.role === "model" ? !defaults.includes(object.subject) : !isReadObject(object)) continue;
    for (const each of object.capabilities)
      if ("uses" in each) for (const use of each.uses ?? []) uses.add(use);
  }
  return uses;
}

function credentialsOn({ objects }: Inventory): Set<string> {
  const sent = objects.flatMap(grantsOf).filter(({ to, traits }) => to && traits?.credential);
  return new Set(sent.flatMap(({ values }) => values));
}

export function comparisonOf(
  base: InventoryIndex,
  head: InventoryIndex,
  baseProblems: readonly Problem[] = [],
  wholeBase: () => Inventory = () => base,
): Comparison {
  const precedents = lazy(() => ownPart(wholeBase(), head));
  const uses = lazy(() => usesOn(precedents()));
  const credentials = lazy(() => credentialsOn(precedents()));
  const refusals = lazy(() =>
    groupBy(
      baseProblems.filter(({ rule, atMost }) => rule === "schema" && !atMost),
      ({ subject }) => subject,
    ),
  );
  return {
    base,
    head,
    ...findRenames(base, head),
    alreadyUsed: (use) => uses().has(use),
    alreadySent: (credential) => credentials().has(credential),
    refused: (subject) =>
      refusals()
        .get(subject)
        ?.map(({ at }) => at) ?? [],
  };
}

/** The subjects whose objects differ. An object that read nothing which has changed is the very same on both sides. */
export function differingSubjects(base: InventoryIndex, head: InventoryIndex): Subject[] {
  return [
    ...head.objects.filter((object) => base.get(object.subject) !== object),
    ...base.objects.filter(({ subject }) => !head.get(subject)),
  ].map(({ subject }) => subject);
}

/** The nearest agent that depends on the subject, and the object that this agent names on the way. */
function pathTo(side: InventoryIndex, subject: Subject): Subject[] | undefined {
  const seen = new Set([subject]);
  for (const used of seen) {
    const users = side.users(used);
    const agent =
      users.find((user) => user.role === "agent" && isUnderReview(user)) ??
      users.find(({ role }) => role === "agent");
    if (agent)
      return used === subject && side.get(used)?.role !== "server" && side.get(used)?.role !== "model"
        ? [agent.subject]
        : [agent.subject, used];
    for (const user of users) seen.add(user.subject);
  }
  return undefined;
}

/** Adds the agents that the changes of one subject reach. */
function withAffected(
  comparison: Comparison,
  subject: Subject,
  changes: readonly Difference[],
  side: InventoryIndex = comparison.head.get(subject) ? comparison.head : comparison.base,
): Difference[] {
  if (changes.length === 0) return [];
  const { base } = comparison;
  const object = side.get(subject);
  if (!object) return [];
  const above = side.agentsAbove(subject);
  const affects = above.filter((agent) => side.get(agent)?.provenance !== "assumed");
  // These get the change through a new link and have no row for it, so an approval must name them.
  const formerly = new Set(base.agentsAbove(subject));
  const newlyReached = affects.filter((agent) => !formerly.has(agent) && !isLinked(side.get(agent)));
  return changes.map((change) => ({
    ...change,
    affects: change.affects ?? affects,
    path:
      change.path ??
      (isKagentObject(object) && change.subject === subject ? undefined : pathTo(side, subject)),
    traits: { ...change.traits, used: above.length > 0 },
    content: [change.content, newlyReached],
  }));
}

/** What differs between the objects of two Inventories. */
export function compareObjects(comparison: Comparison): Difference[] {
  const { base, head, renames } = comparison;
  const namespaceChanges = namespaceComparer(comparison);
  function changesOf(subject: Subject): Difference[] {
    const onHead = head.get(subject);
    const [before, after] = [formerObject(comparison, subject), isUnderReview(onHead) ? onHead : undefined];
    const object = after ?? before;
    if (!object || renames.has(subject)) return [];
    switch (object.role) {
      case "namespace":
        return namespaceChanges(subject, before, after);
      case "service":
        return after ? serviceChanges(comparison, { before, after }) : [];
      case "dependency":
        // A ConfigMap that only kagent's objects read shows in their rows.
        return after && !(subject.startsWith("ConfigMap/") && head.users(subject).every(isKagentObject))
          ? ratedAsSecretSource(comparison, subject, dependencyChanges(comparison, { before, after }))
          : [];
      case "part":
        return after && (!before || before.subject === subject)
          ? partChanges(comparison, { before, after })
          : after
            ? objectChanges(comparison, { before, after }).slice(0, 1)
            : [removal(object)];
      case "secret":
        return secretChanges(comparison, subject, before, after);
      case "unreadable":
        return after ? unreadableChanges(comparison, { before, after }) : [removal(object)];
      default:
        return after
          ? objectChanges(comparison, { before: before && isReadObject(before) ? before : undefined, after })
          : [removal(object)];
    }
  }
  const differing = differingSubjects(base, head);
  const all = differing.flatMap((subject) => {
    const own = changesOf(subject);
    const after = head.get(subject);
    const isRepointed = own.some(
      ({ kind, direction }) => kind === "endpoint-changed" && direction === "wider",
    );
    const links =
      after && !isRepointed
        ? linkChanges(
            comparison,
            { before: base.get(comparison.formerNames.get(subject) ?? subject), after },
            own.length > 0,
          )
        : [];
    // A Secret's source may leave some agents for others.
    const left = own.filter(({ type, side }) => type === "secret" && side === "base");
    return [
      ...withAffected(comparison, subject, left, base),
      ...withAffected(
        comparison,
        subject,
        own.filter((each) => !left.includes(each)),
      ),
      ...withAffected(comparison, subject, links),
    ];
  });
  return uniqueBy(all, (change) =>
    change.type === "setting" ? JSON.stringify([change.subject, change.content]) : change,
  );
}
