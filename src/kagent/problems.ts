import { isKagentObject, isUnderReview, type Inventory } from "../model/inventory.js";
import type { Problem } from "../model/problem.js";
import { isV1Subject, type Subject } from "../model/subject.js";
import type { EnvironmentModel } from "./environment-model.js";
import type { Surroundings } from "./references/missing-target.js";
import { agentsBelow } from "./v0/capabilities/delegation.js";
import { objectChecker, ownProblems } from "./v0/checks/check.js";
import { subAgentsOf } from "./v0/resolve/delegation.js";
import { v1Problems } from "./v1/checks/check.js";

/**
 * What is wrong with the kagent objects under review. What is wrong with one by itself is told only if it `isWanted`.
 * That rests on nothing but what its place in the Inventory rests on.
 */
export function kagentProblems(
  cluster: EnvironmentModel,
  { objects }: Inventory,
  surroundings: Surroundings,
  isWanted: (subject: Subject) => boolean,
): Problem[] {
  const check = objectChecker(cluster);
  function inCluster(_cluster: unknown, subject: Subject): Problem[] {
    // The search for loops keeps its own notes, so this is what records the agents that it passes.
    if (subAgentsOf(cluster, subject).length > 0) agentsBelow(cluster, subject);
    const object = cluster.objects.get(subject);
    return object ? check(object, surroundings) : [];
  }
  const problems: Problem[] = [];
  const ofV1: Subject[] = [];
  for (const object of objects) {
    if (!isKagentObject(object) || !isUnderReview(object)) continue;
    if (isWanted(object.subject)) problems.push(...ownProblems(cluster, object.subject));
    if (isV1Subject(object.subject)) ofV1.push(object.subject);
    else problems.push(...cluster.queries.remember(kagentProblems, object.subject, inCluster, cluster));
  }
  return [...problems, ...v1Problems(cluster, ofV1, surroundings)];
}
