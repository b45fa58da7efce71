import { compareObjects, comparisonOf, differingSubjects } from "../compare/compare.js";
import { environmentChanges, installationChanges } from "../compare/installation.js";
import { blindSpots, unjudged } from "../compare/problems.js";
import { inventoriesOf } from "../kagent/inventory.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import type { Side } from "../model/location.js";
import type { Policy } from "../policy/policy.js";
import type { Match } from "../policy/tree-rules.js";
import type { Modelled } from "./models.js";
import type { Compared } from "./part.js";
import { problemsIn, type SurroundingsOf } from "./problems.js";
import { reuseFrom } from "./reuse.js";

/** Compares one environment. With `existing` false, rules look only at what the change reaches. */
export function compareEnvironment(
  policy: Policy,
  { base, head }: Readonly<Record<Side, Modelled>>,
  surroundingsOf: Readonly<Record<Side, SurroundingsOf>>,
  existing: boolean,
): Compared {
  const { environment } = head;
  reuseFrom(head, base);
  const [before, after] = inventoriesOf(base.model, head.model);
  const differing = differingSubjects(before, after);
  const reached = existing
    ? undefined
    : new Set([...before.withDependants(differing), ...after.withDependants(differing)]);
  const problemsOn = (side: Side, modelled: Modelled, inventory: InventoryIndex): Match[] => {
    const surroundings = surroundingsOf[side](modelled.environment, { model: base.model, inventory: before });
    return problemsIn(policy, modelled, inventory, surroundings, (subject) => reached?.has(subject) ?? true);
  };
  const problems = { base: problemsOn("base", base, before), head: problemsOn("head", head, after) };

  const comparison = comparisonOf(before, after, problems.base);
  const edits = compareObjects(comparison);
  const differences = [
    ...edits,
    ...(environment.isLayer ? [] : [...installationChanges(comparison), ...environmentChanges(environment)]),
    ...blindSpots(problems.base, problems.head),
    ...unjudged(problems.base, problems.head, edits),
  ];
  return { environment, comparison, differences, problems };
}
