import { nearest } from "../../../model/nearest.js";
import { code } from "../../../model/prose.js";
import { partsOf, subjectOf, type Subject } from "../../../model/subject.js";
import type { ClusterObject, Provenance } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { AGENT_KINDS, SERVER_KINDS } from "../../kinds.js";
import type { Fault } from "./reference-problems.js";
import type { Reference } from "./references.js";

/** What is known of a subject from outside one cluster. */
export interface Surroundings {
  isDeclaredExternal(subject: Subject): boolean;
  /** Where the object that stood for it on the base came from. `lint` has no base. */
  onBase(subject: Subject): Provenance | undefined;
  baseRefersTo(subject: Subject): boolean;
  /** Another environment that has it. */
  environmentWith(subject: Subject): string | undefined;
}

const GENERATOR_HASH = /^-[a-z\d]{10}$/;

function nearMiss(
  cluster: EnvironmentModel,
  { target, role }: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): Fault | undefined {
  const { kind, namespace, name } = partsOf(target);
  const miss = (other: ClusterObject | undefined, fault: Omit<Fault, "rule">): Fault => ({
    rule: "reference-near-miss",
    assumed: other?.provenance === "assumed",
    ...fault,
  });
  const kinds = role === "server" ? SERVER_KINDS : role === "sub-agent" ? AGENT_KINDS : ["Secret"];
  const otherKind = kinds
    .map((each) => cluster.objects.get(subjectOf({ kind: each, namespace, name })))
    .find((each) => each && each !== from);
  if (otherKind) {
    const autofix = role ? ({ type: "add-sibling", key: "kind", value: otherKind.kind } as const) : undefined;
    const fix = role
      ? `Write ${code(`kind: ${otherKind.kind}`)}.`
      : "Refer to it as a Secret, or make a ConfigMap.";
    return miss(otherKind, { message: `but ${code(name)} is of kind ${otherKind.kind}`, fix, autofix });
  }
  const sameKind = cluster.ofKind(kind).filter((object) => object !== from);
  const neighbours = sameKind.filter((object) => object.namespace === namespace);
  const elsewhere = sameKind.find((object) => object.name === name);
  if (elsewhere) {
    const shareable = kind === "RemoteMCPServer" || role === "sub-agent";
    const fix = shareable
      ? `Write ${code(`namespace: ${elsewhere.namespace}`)}, and allow it there.`
      : `A ${kind} must be in the same namespace. Define it in ${code(namespace)}.`;
    return miss(elsewhere, { message: `but that is in namespace ${code(elsewhere.namespace)}`, fix });
  }
  const environment = surroundings.environmentWith(target);
  if (environment)
    return miss(undefined, {
      message: `but only environment ${code(environment)} has it`,
      fix: "Deploy it here too.",
    });
  const hashed = neighbours.find(
    (object) => object.name.startsWith(name) && GENERATOR_HASH.test(object.name.slice(name.length)),
  );
  if (hashed && kind === "ConfigMap") {
    const fix =
      "Kustomize does not carry generated names into kagent objects. Set `options.disableNameSuffixHash`.";
    return miss(hashed, { message: `but it is deployed as ${code(hashed.name)}`, fix });
  }
  const meant = nearest(
    name,
    neighbours.map((object) => object.name),
  );
  const similar = neighbours.find((object) => object.name === meant);
  return (
    similar &&
    miss(similar, {
      message: "which does not exist",
      fix: `Did you mean ${code(similar.name)}?`,
      autofix: { type: "set-value", value: similar.name },
    })
  );
}

/** How sure we are that a target which we cannot find does not exist. The first case that fits decides. */
export function missingTarget(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): Fault | undefined {
  const { target } = reference;
  if (reference.optional || surroundings.isDeclaredExternal(target)) return undefined;
  const isSecret = partsOf(target).kind === "Secret";
  const declare = `If it is made elsewhere, add ${code(target)} to \`external\` in the settings.`;
  const before = surroundings.onBase(target);
  if (before) {
    const rule = isSecret ? "secret-deleted" : "reference-deleted";
    const renamed = isSecret ? undefined : nearMiss(cluster, reference, from, surroundings);
    const fix = renamed?.fix ?? `Keep it, or take the reference out too. ${declare}`;
    return { rule, message: "which this change removes", fix, assumed: before === "assumed" };
  }
  if (isSecret)
    return {
      rule: "secret-not-in-git",
      message: "which is not in the repository",
      fix: `Make sure that it exists. ${declare}`,
    };
  if (surroundings.baseRefersTo(target)) {
    return {
      rule: "reference-elsewhere",
      message: "which is not in the repository, and is already relied on",
      fix: declare,
    };
  }
  const unknown = {
    rule: "reference-unknown",
    message: "which is nowhere in the repository",
    fix: `Define it. ${declare}`,
  };
  return nearMiss(cluster, reference, from, surroundings) ?? unknown;
}
