import type { ClusterObject } from "../../../cluster/cluster.js";
import type { Problem } from "../../../model/problem.js";
import { subjectOf } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { checkReferences } from "../../references/check-references.js";
import type { Surroundings } from "../../references/missing-target.js";
import { referencesOf, type Reference } from "../../v0/resolve/references.js";
import { readV1, type V1Spec } from "../read/read.js";
import { v1ReferencesOf } from "../resolve/references.js";

function workerPoolOf({ namespace }: ClusterObject, spec: V1Spec): Reference[] {
  const pool = "workerPool" in spec ? spec.workerPool : undefined;
  if (!pool) return [];
  const target = subjectOf({ otherGroup: "ate.dev", kind: "WorkerPool", namespace, name: pool.name });
  return [{ target, keys: pool.keys, purpose: "worker-pool" }];
}

/** The faulty references that are written in one object, as they bear on an Agent that uses it. */
export function heldReferenceProblems(
  cluster: EnvironmentModel,
  object: ClusterObject,
  surroundings: Surroundings,
): Problem[] {
  const [own, shared] = [readV1(cluster, object.subject)?.spec, cluster.spec(object.subject)];
  const references = [
    ...(own ? [...v1ReferencesOf(own), ...workerPoolOf(object, own)] : []),
    // There are no agent pods, so the controller resolves them all.
    ...(shared ? referencesOf(shared).map((reference) => ({ ...reference, byKubelet: false })) : []),
  ];
  const problems = checkReferences(cluster, object, references, surroundings, true);
  // A faulty policy leaves its Agents Ready, and we know the chart's objects only from a catalogue.
  return own?.is === "policy" || object.provenance === "chart" ? problems.map(withoutFailure) : problems;
}

/** For a problem that fails no Agent. */
export function withoutFailure(problem: Problem): Problem {
  return { ...problem, rejectsAgent: false, atMost: problem.atMost ?? "warning" };
}
