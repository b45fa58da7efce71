import type { ClusterObject, Index } from "../../../cluster/cluster.js";
import type { ReferenceReason } from "../../../model/causes/references.js";
import type { Provenance } from "../../../model/inventory.js";
import { nearest } from "../../../model/nearest.js";
import type { Fix } from "../../../model/problem.js";
import { partsOf, subjectOf, type Subject } from "../../../model/subject.js";
import type { EnvironmentModel } from "../../environment-model.js";
import { AGENT_KINDS, SERVER_KINDS } from "../../kinds.js";
import type { ReferenceProblem } from "./reference-problems.js";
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

const BY_NAME: Index = ({ subject }) => [subjectOf({ ...partsOf(subject), namespace: "" })];
const BY_NAMESPACE: Index = ({ subject, namespace }) => [
  subjectOf({ ...partsOf(subject), namespace: "", name: namespace }),
];

function nearMiss(
  cluster: EnvironmentModel,
  { target, purpose }: Reference,
  from: ClusterObject,
  surroundings: Surroundings,
): ReferenceProblem | undefined {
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
  const kinds = purpose === "server" ? SERVER_KINDS : purpose === "sub-agent" ? AGENT_KINDS : ["Secret"];
  const otherKind = kinds
    .map((each) => cluster.objects.get(subjectOf({ otherGroup, kind: each, namespace, name })))
    .find((each) => each && each !== from);
  if (otherKind) {
    const settable = purpose === "server" || purpose === "sub-agent" || purpose === "model";
    const autofix: Fix = { type: "add-sibling", key: "kind", value: otherKind.kind };
    return miss(
      otherKind,
      { is: "other-kind", kind: otherKind.kind, settable },
      settable ? autofix : undefined,
    );
  }
  const others = (index: Index, key: string): ClusterObject[] =>
    cluster
      .find(index, subjectOf({ otherGroup, kind, namespace: "", name: key }))
      .filter((object) => object !== from);
  const [elsewhere] = others(BY_NAME, name);
  if (elsewhere) {
    const shareable = kind === "RemoteMCPServer" || purpose === "sub-agent";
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
  if (surroundings.baseRefersTo(target)) return { rule: "reference-elsewhere", reason: { is: "relied-on" } };
  return (
    nearMiss(cluster, reference, from, surroundings) ?? {
      rule: "reference-unknown",
      reason: { is: "unknown" },
    }
  );
}
