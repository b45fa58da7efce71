import type { ClusterObject } from "../cluster/cluster.js";
import { compareObjects, comparisonOf, differingSubjects } from "../compare/compare.js";
import { environmentChanges, installationChanges } from "../compare/installation.js";
import { blindSpots, unjudged } from "../compare/problems.js";
import { bystandersOf } from "../kagent/bystanders.js";
import { inventoriesOf, wholeInventory } from "../kagent/inventory.js";
import { lazy } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import type { Side } from "../model/location.js";
import { problemId } from "../model/problem.js";
import type { Policy } from "../policy/policy.js";
import type { Match } from "../policy/tree-rules.js";
import type { Modelled } from "./models.js";
import type { Compared } from "./part.js";
import { problemsIn, type SurroundingsOf } from "./problems.js";
import { reuseFrom } from "./reuse.js";

/** Compares one environment. With `existing` false, rules look only at what the change reaches.
 * `edited` is given when a change edits nothing but agents. */
export function compareEnvironment(
  policy: Policy,
  { base, head }: Readonly<Record<Side, Modelled>>,
  surroundingsOf: Readonly<Record<Side, SurroundingsOf>>,
  existing: boolean,
  edited?: readonly ClusterObject[],
): Compared {
  const { environment } = head;
  reuseFrom(head, base);
  const [before, after] = inventoriesOf(base.model, head.model, edited && bystandersOf(base.model, edited));
  const wholeBase = lazy(() => (edited ? wholeInventory(base.model) : before));
  const differing = differingSubjects(before, after);
  const reached = existing
    ? undefined
    : new Set([...before.withDependants(differing), ...after.withDependants(differing)]);
  const problemsOn = (side: Side, modelled: Modelled, inventory: InventoryIndex): Match[] => {
    const surroundings = surroundingsOf[side](modelled.environment, {
      model: base.model,
      inventory: wholeBase,
    });
    return problemsIn(policy, modelled, inventory, surroundings, (subject) => reached?.has(subject) ?? true);
  };
  const problems = { base: problemsOn("base", base, before), head: problemsOn("head", head, after) };
  if (existing && edited) {
    // The agents that were left out have the same problems on both sides.
    const known = new Set(problems.base.map(problemId));
    const rest = problemsOn("base", base, wholeBase()).filter((problem) => !known.has(problemId(problem)));
    problems.base = problems.base.concat(rest);
    problems.head = problems.head.concat(rest);
  }

  const comparison = comparisonOf(before, after, problems.base, wholeBase);
  const edits = compareObjects(comparison);
  const differences = [
    ...edits,
    ...(environment.isLayer ? [] : [...installationChanges(comparison), ...environmentChanges(environment)]),
    ...blindSpots(problems.base, problems.head),
    ...unjudged(problems.base, problems.head, edits),
  ];
  return { environment, comparison, differences, problems };
}
