import { providerOf, type ClusterObject } from "../../cluster/cluster.js";
import { placeOf } from "../../manifests/manifest.js";
import type { ReferenceCause } from "../../model/causes/references.js";
import { flatMap } from "../../model/collections.js";
import type { Problem } from "../../model/problem.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { nameOf } from "../../model/subject.js";
import type { EnvironmentModel } from "../environment-model.js";
import type { Reference } from "../v0/resolve/references.js";
import { missingTarget, type Surroundings } from "./missing-target.js";
import { invalidReference, unusableTarget, type ReferenceProblem } from "./reference-problems.js";

const PLACEHOLDER: ReferenceProblem = { rule: "reference-unverified", reason: { is: "placeholder" } };
const CERTAIN = [
  "reference-invalid",
  "reference-denied",
  "reference-deleted",
  "reference-near-miss",
  "key-missing",
];

function problemOf(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): ReferenceProblem | undefined {
  const provider = providerOf(cluster, reference.target);
  if (hasPlaceholder(`${reference.key ?? ""}${provider ? "" : reference.target}`)) return PLACEHOLDER;
  const misspelt = invalidReference(reference, from);
  if (misspelt) return misspelt;
  if (!provider) return missingTarget(cluster, reference, from, surroundings);
  const problem = unusableTarget(cluster, reference, from);
  const assumed = provider.provenance === "assumed" || hasPlaceholder(from.namespace);
  return problem && assumed ? { ...problem, assumed } : problem;
}

function effectOf(
  { rule, assumed }: ReferenceProblem,
  { byKubelet, purpose }: Reference,
): Extract<ReferenceCause, { type: "reference" }>["effect"] {
  if (assumed) return "assumed";
  if (!CERTAIN.includes(rule)) return undefined;
  if (purpose === "policy") return "policy-skipped";
  return byKubelet ? "pod-fails" : "rejected";
}

/** `ofAgent` says that an agent fails with the reference. */
export function checkReferences(
  cluster: EnvironmentModel,
  from: ClusterObject,
  references: readonly Reference[],
  surroundings: Surroundings,
  ofAgent: boolean,
): Problem[] {
  return flatMap(references, (reference): Problem[] => {
    const { target, purpose } = reference;
    const problem = nameOf(target) === "" ? undefined : problemOf(cluster, reference, from, surroundings);
    if (!problem) return [];
    const effect = effectOf(problem, reference);
    const rejectsAgent = effect === "rejected" && ofAgent;
    return [
      {
        rule: problem.assumed ? PLACEHOLDER.rule : problem.rule,
        subject: from.subject,
        key: `${reference.target} ${reference.key ?? ""}`,
        cause: {
          type: "reference",
          target,
          purpose,
          reason: problem.reason,
          effect: rejectsAgent ? undefined : effect,
        },
        rejectsAgent,
        at: placeOf(from, problem.field ? [...reference.keys.slice(0, -1), problem.field] : reference.keys),
        hidesCapabilities: problem.rule === "reference-unknown",
        autofix: problem.autofix,
      },
    ];
  });
}
