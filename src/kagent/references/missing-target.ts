import type { ClusterObject, Index } from "../../cluster/cluster.js";
import type { ReferenceReason } from "../../model/causes/references.js";
import type { Provenance } from "../../model/inventory.js";
import { nearest } from "../../model/nearest.js";
import type { Fix } from "../../model/problem.js";
import { isV1Subject, partsOf, subjectOf, withoutGroup, type Subject } from "../../model/subject.js";
import type { EnvironmentModel } from "../environment-model.js";
import { AGENT_KINDS, SERVER_KINDS } from "../kinds.js";
import type { Reference } from "../v0/resolve/references.js";
import { isV1, V1_GROUP, v1Subject } from "../v1/kinds.js";
import { isShareable, type ReferenceProblem } from "./reference-problems.js";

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

const BY_NAME: Index = ({ subject }) => [subjectOf({ ...partsOf(subject), namespace: "" })];
const BY_NAMESPACE: Index = ({ subject, namespace }) => [
  subjectOf({ ...partsOf(subject), namespace: "", name: namespace }),
];

/** The API group is part of an object's identity, so neither generation reads the other's objects. */
function inOtherGroup(
  cluster: EnvironmentModel,
  { target }: Reference,
  from: ClusterObject,
): ReferenceProblem | undefined {
  const { kind, namespace, name } = partsOf(target);
  const twin = cluster.objects.get(
    isV1Subject(target) ? withoutGroup(target) : v1Subject(kind, namespace, name),
  );
  return twin && twin !== from && twin.provenance !== "assumed"
    ? { rule: "reference-near-miss", reason: { is: "other-group" } }
    : undefined;
}

/** What a reference could have meant in 0.x, by the kind that 1.0 demands. */
const KINDS_OF_V0 = new Map([
  ["RemoteMCPServer", ["MCPServer", "Service"]],
  ["AgentTemplate", [`${V1_GROUP}:Agent`, "Agent"]],
  ["ConfigMap", ["Secret"]],
]);

function ofOtherKind(
  cluster: EnvironmentModel,
  { target, purpose }: Reference,
  from: ClusterObject,
): ReferenceProblem | undefined {
  const { kind, namespace, name } = partsOf(target);
  const v0Kinds = purpose === "server" ? SERVER_KINDS : purpose === "sub-agent" ? AGENT_KINDS : ["Secret"];
  // An Agent often has the name of its own template, which is no sign of a mistake.
  const v1Kinds = purpose === "template" ? [] : (KINDS_OF_V0.get(kind) ?? []);
  const other = (isV1(from) ? v1Kinds : v0Kinds)
    .map((each) => cluster.objects.get(subjectOf({ kind: each, namespace, name })))
    .find((each) => each && each !== from);
  if (!other) return undefined;
  const problem = { rule: "reference-near-miss", assumed: other.provenance === "assumed" };
  if (isV1(from) && purpose !== "header")
    return { ...problem, reason: { is: "unusable-kind", kind: other.kind } };
  const settable = purpose === "server" || purpose === "sub-agent" || purpose === "model";
  return {
    ...problem,
    reason: { is: "other-kind", kind: other.kind, settable },
    autofix: settable ? { type: "add-sibling", key: "kind", value: other.kind } : undefined,
  };
}

function nearMiss(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): ReferenceProblem | undefined {
  const { target } = reference;
  const { otherGroup, kind, namespace, name } = partsOf(target);
  const miss = (
    other: ClusterObject | undefined,
    reason: ReferenceReason,
    autofix?: Fix,
  ): ReferenceProblem => ({
    rule: "reference-near-miss",
    assumed: other?.provenance === "assumed",
    reason,
    autofix,
  });
  const mistaken = inOtherGroup(cluster, reference, from) ?? ofOtherKind(cluster, reference, from);
  if (mistaken) return mistaken;
  const others = (index: Index, key: string): ClusterObject[] =>
    cluster
      .find(index, subjectOf({ otherGroup, kind, namespace: "", name: key }))
      .filter((object) => object !== from);
  const [elsewhere] = others(BY_NAME, name);
  if (elsewhere) {
    const shareable = isShareable(reference);
    return miss(elsewhere, { is: "other-namespace", namespace: elsewhere.namespace, shareable });
  }
  const environment = surroundings.environmentWith(target);
  if (environment) return miss(undefined, { is: "other-environment", environment });
  const neighbours = others(BY_NAMESPACE, namespace);
  const hashed = neighbours.find(
    (object) => object.name.startsWith(name) && GENERATOR_HASH.test(object.name.slice(name.length)),
  );
  if (hashed && kind === "ConfigMap") return miss(hashed, { is: "generated-name", name: hashed.name });
  const meant = nearest(
    name,
    neighbours.map((object) => object.name),
  );
  const similar = neighbours.find((object) => object.name === meant);
  return (
    similar &&
    miss(similar, { is: "similar-name", name: similar.name }, { type: "set-value", value: similar.name })
  );
}

/** How sure we are that a target which we cannot find does not exist. The first case that fits decides. */
export function missingTarget(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): ReferenceProblem | undefined {
  const { target } = reference;
  if (reference.optional || surroundings.isDeclaredExternal(target)) return undefined;
  cluster.queries.readVolatile();
  const isSecret = partsOf(target).kind === "Secret";
  const before = surroundings.onBase(target);
  if (before) {
    const rule = isSecret ? "secret-deleted" : "reference-deleted";
    const renamed = isSecret ? undefined : nearMiss(cluster, reference, from, surroundings);
    return { rule, reason: { is: "deleted", nearMiss: renamed?.reason }, assumed: before === "assumed" };
  }
  if (isSecret) return { rule: "secret-not-in-git", reason: { is: "secret-not-in-git" } };
  // A WorkerPool is usually made outside git, by `kagent install`.
  if (reference.purpose === "worker-pool") return undefined;
  if (surroundings.baseRefersTo(target) && !inOtherGroup(cluster, reference, from))
    return { rule: "reference-elsewhere", reason: { is: "relied-on" } };
  return (
    nearMiss(cluster, reference, from, surroundings) ?? {
      rule: "reference-unknown",
      reason: { is: "unknown" },
    }
  );
}
