import { isUnderReview } from "../../kagent/cluster.js";
import { isKagent, isReadable } from "../../kagent/kinds.js";
import type { Subject } from "../../model/subject.js";
import type { Scene } from "../scene.js";
import { formerObject, type Comparison, type Difference } from "./difference.js";
import { unreadableChange } from "./field-changes.js";
import { objectChanges, removal } from "./object-changes.js";
import { findRenames } from "./renames.js";
import { supportingChanges } from "./supporting-changes.js";

/** A model that no agent uses sends nothing. The chart's default counts as used. */
function usesOn(base: Scene): Set<string> {
  const { objects, installation } = base.cluster;
  const active = [...objects.values()].filter(({ kind, subject }) =>
    kind === "ModelConfig" ? subject === installation.defaultModel : base.cluster.spec(subject),
  );
  return new Set(
    active.flatMap(({ subject }) => base.capabilities(subject).flatMap(({ uses }) => uses ?? [])),
  );
}

export function compare(base: Scene, head: Scene): Comparison {
  const known = base.cluster.queries.lazy("uses", () => usesOn(base));
  const renames = findRenames(base, head);
  const formerNames = new Map([...renames].map(([before, after]) => [after, before]));
  return { base, head, renames, formerNames, alreadyUsed: (use) => known().has(use) };
}

function ownChanges(comparison: Comparison, subject: Subject): Difference[] {
  const onHead = comparison.head.cluster.objects.get(subject);
  const [before, after] = [formerObject(comparison, subject), isUnderReview(onHead) ? onHead : undefined];
  const object = after ?? before;
  if (!object || comparison.renames.has(subject)) return [];
  if (!isKagent(object)) return supportingChanges(comparison, { subject, before, after }, object.kind);
  if (!after) return [removal(comparison.base, object)];
  if (!isReadable(after)) return unreadableChange({ before, after });
  return objectChanges(comparison, { before: before && isReadable(before) ? before : undefined, after });
}

/** The changes of one subject, each with the agents that it reaches. */
export function changesOf(comparison: Comparison, subject: Subject): Difference[] {
  const changes = ownChanges(comparison, subject);
  if (changes.length === 0) return [];
  const { base, head } = comparison;
  const scene = head.cluster.objects.has(subject) ? head : base;
  const above = scene.graph.agentsAbove(subject);
  const affects = above.filter((agent) => scene.cluster.objects.get(agent)?.provenance !== "assumed");
  // These get the change through a new link and have no row for it, so an approval must name them.
  const formerly = new Set(base.graph.agentsAbove(subject));
  const newlyReached = affects.filter((agent) => !formerly.has(agent));
  return changes.map((change) => ({
    ...change,
    affects: change.affects ?? affects,
    traits: { ...change.traits, used: above.length > 0 },
    content: [change.content, newlyReached],
  }));
}
