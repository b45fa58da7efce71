import { providerOf, type Cluster } from "../cluster/cluster.js";
import type { Environment } from "../deploy/deployment.js";
import { withChartProblems } from "../kagent/chart/problems.js";
import { inventoryObject } from "../kagent/inventory.js";
import { kagentProblems } from "../kagent/problems.js";
import type { Surroundings } from "../kagent/references/missing-target.js";
import { groupBy, lazy, memoize } from "../model/collections.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOfKind, isKagentObject } from "../model/inventory.js";
import { withoutGroup, type Subject } from "../model/subject.js";
import type { Policy } from "../policy/policy.js";
import { ruleMatches, type Match } from "../policy/tree-rules.js";
import { nameMatcher } from "../settings/patterns.js";
import type { Modelled, ModelledTree } from "./models.js";

/** Gives what is known of a subject from outside one environment of a tree. */
export type SurroundingsOf = (
  environment: Environment,
  base?: { readonly model: Cluster; readonly inventory: () => InventoryIndex },
) => Surroundings;

export function surroundingsIn({ environments }: ModelledTree, { settings }: Policy): SurroundingsOf {
  const isExternal = nameMatcher(settings.external);
  const holders = lazy(() =>
    groupBy(
      environments.flatMap(({ environment: { name, isLayer }, model }) =>
        [...model.all.values()].flatMap(({ subject, provenance }) =>
          !isLayer && provenance === "manifest" ? [{ subject, name }] : [],
        ),
      ),
      ({ subject }) => subject,
    ),
  );
  return ({ name, isLayer }, base) => ({
    isDeclaredExternal: (subject) => isExternal(withoutGroup(subject)),
    onBase: (subject) => base && providerOf(base.model, subject)?.provenance,
    baseRefersTo: (subject) => (base?.inventory().users(subject).length ?? 0) > 0,
    environmentWith: (subject) =>
      isLayer
        ? undefined
        : holders()
            .get(subject)
            ?.find((holder) => holder.name !== name)?.name,
  });
}

/** What is wrong with one environment on one side. */
export function problemsIn(
  policy: Policy,
  { environment, model, problems }: Modelled,
  inventory: InventoryIndex,
  surroundings: Surroundings,
  isWanted: (subject: Subject) => boolean = () => true,
): Match[] {
  function recorded(compute: () => Match[], subject: Subject): Match[] {
    const delegates = grantsOfKind(inventoryObject(model, subject), "delegation").length > 0;
    if (delegates) for (const agent of inventory.below(subject).keys()) inventoryObject(model, agent);
    return compute();
  }
  // Rules are all that sees the environment's name.
  const tableOf = memoize((file: string) => `${environment.name}\0${file}`);
  // Nobody can fix the chart's own objects in this repository, so rules leave them alone.
  const own = inventory.objects.filter(
    (object) => object.provenance === "manifest" && isKagentObject(object) && isWanted(object.subject),
  );
  const found = withChartProblems(model, inventory, [
    ...problems,
    ...kagentProblems(model, inventory, surroundings, isWanted),
    ...ruleMatches(policy, inventory, environment.name, own, (file, subject, compute) =>
      model.queries.remember(tableOf(file), subject, recorded, compute),
    ),
  ]);
  return environment.unreachedCeiling
    ? found.map((problem) => ({ ...problem, atMost: problem.atMost ?? "warning" }))
    : found;
}
