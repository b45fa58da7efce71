import { placeOf } from "../../../manifests/manifest.js";
import type { Problem } from "../../../model/problem.js";
import { code, type Prose } from "../../../model/prose.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { partsOf, qualifiedName } from "../../../model/subject.js";
import { providerOf, type ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Spec } from "../read/read.js";
import { missingTarget, type Surroundings } from "./missing-target.js";
import { spellingFault, usageFault, type Fault } from "./reference-problems.js";
import { referencesOf, type Reference } from "./references.js";

/** Ends the message of each problem that leaves an agent with `Accepted=False`. */
export const REFUSED = "kagent will not accept the agent.";

const PLACEHOLDER: Fault = {
  rule: "reference-unverified",
  message: "which holds a placeholder whose value is not in the repository",
  fix: "Check that the value names something that exists.",
};
const CERTAIN = [
  "reference-invalid",
  "reference-denied",
  "reference-deleted",
  "reference-near-miss",
  "key-missing",
];

function faultOf(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): Fault | undefined {
  const provider = providerOf(cluster, reference.target);
  if (hasPlaceholder(`${reference.key ?? ""}${provider ? "" : reference.target}`)) return PLACEHOLDER;
  const misspelt = spellingFault(reference, from);
  if (misspelt) return misspelt;
  if (!provider) return missingTarget(cluster, reference, from, surroundings);
  const fault = usageFault(cluster, reference, from);
  const assumed = provider.provenance === "assumed" || hasPlaceholder(from.namespace);
  return fault && assumed ? { ...fault, assumed } : fault;
}

function consequence(fault: Fault, { byKubelet }: Reference, spec: Spec): Prose {
  if (fault.assumed)
    return " That rests on an assumption about the cluster, which the repository does not confirm.";
  if (!CERTAIN.includes(fault.rule)) return "";
  if (byKubelet) return " A new pod will not start.";
  return spec.is === "agent" ? ` ${REFUSED}` : " kagent will not accept it.";
}

export function checkReferences(
  cluster: EnvironmentModel,
  from: ClusterObject,
  spec: Spec,
  surroundings: Surroundings,
): Problem[] {
  return referencesOf(spec).flatMap((reference): Problem[] => {
    const { kind, namespace, name } = partsOf(reference.target);
    const fault = name === "" ? undefined : faultOf(cluster, reference, from, surroundings);
    if (!fault) return [];
    const target = `${kind} ${code(namespace === from.namespace ? name : qualifiedName(reference.target))}`;
    return [
      {
        rule: fault.assumed ? PLACEHOLDER.rule : fault.rule,
        subject: from.subject,
        key: `${reference.target} ${reference.key ?? ""}`,
        message: `${code(from.name)} ${reference.verb} ${/^\w+$/.test(kind) ? target : code(name)}, ${fault.message}.${consequence(fault, reference, spec)}`,
        fix: fault.fix,
        at: placeOf(from, fault.field ? [...reference.keys.slice(0, -1), fault.field] : reference.keys),
        hidesCapabilities: fault.rule === "reference-unknown",
        autofix: fault.autofix,
      },
    ];
  });
}
