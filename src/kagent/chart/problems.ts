import type { ClusterObject } from "../../cluster/cluster.js";
import { RELEASE_GROUP } from "../../cluster/kinds.js";
import { placeOf } from "../../manifests/manifest.js";
import type { ChartCause } from "../../model/causes/chart.js";
import { unique } from "../../model/collections.js";
import type { InventoryIndex } from "../../model/inventory-index.js";
import { grantsOfKind, isKagentObject, type InventoryObject } from "../../model/inventory.js";
import type { Place, Problem } from "../../model/problem.js";
import { hasPlaceholder } from "../../model/secrets.js";
import { partsOf, type Subject } from "../../model/subject.js";
import { listAt, textAt, textsAt } from "../../model/values.js";
import type { EnvironmentModel } from "../environment-model.js";
import { KAGENT_GROUP } from "../kinds.js";
import { V1_GROUP, V1_VERSION } from "../v1/kinds.js";
import { installationFor, type Installation } from "./installation.js";

/** The releases in view of a remote chart. */
function releasesOf(cluster: EnvironmentModel, chart: string): ClusterObject[] {
  return cluster
    .ofKind(`${RELEASE_GROUP}:HelmRelease`)
    .filter(({ body }) => textAt(body, "spec", "chart") === chart);
}

function problemOf(subject: Subject, at: Place, cause: ChartCause, key = ""): Problem {
  return { rule: cause.type, subject, key, cause, at };
}

/** Whether the only release is of the other generation. kmcp serves MCPServers, and 1.0's pre-releases had `kagent.dev/v1alpha3`. */
function isDead({ isAlone, generation }: Installation, { group, version, kind }: ClusterObject): boolean {
  if (!isAlone) return false;
  return generation === 0
    ? group === V1_GROUP
    : group === KAGENT_GROUP && kind !== "MCPServer" && version !== V1_VERSION;
}

function deadProblem({ version, generation }: Installation, object: ClusterObject): Problem {
  return problemOf(object.subject, placeOf(object, ["apiVersion"]), {
    type: "generation-not-served",
    kind: object.kind,
    apiVersion: `${object.group}/${object.version}`,
    version,
    chartIsNewer: generation === 1,
  });
}

/** The gateway reads a Secret for an agent only if Substrate's values say so, even within one namespace. */
function ungranted(
  inventory: InventoryIndex,
  agent: InventoryObject,
  substrate: readonly ClusterObject[],
): Problem[] {
  if (substrate.length === 0) return [];
  const atespace = partsOf(agent.subject).namespace;
  const allowed = substrate
    .flatMap(({ body }) => listAt(body, "spec", "values", "credentialProvider", "namespacePolicies"))
    .filter((policy) => textAt(policy, "atespace") === atespace || hasPlaceholder(textAt(policy, "atespace")))
    .flatMap((policy) => textsAt(policy, "allowedNamespaces"));
  if (allowed.some(hasPlaceholder)) return [];
  const parts = agent.dependsOn.flatMap((subject) => inventory.get(subject) ?? []).filter(isKagentObject);
  const namespaces = [agent, ...parts]
    .flatMap(({ dependsOn }) => dependsOn)
    .filter((subject) => subject.startsWith("Secret/"))
    .map((subject) => partsOf(subject).namespace);
  return unique(namespaces)
    .filter((namespace) => !allowed.includes(namespace))
    .map((namespace) =>
      problemOf(agent.subject, agent.at, { type: "secret-not-granted", atespace, namespace }, namespace),
    );
}

/** Adds what the releases in view do not provide. Of an object that nothing serves, only that is told. */
export function withChartProblems<Found extends Problem>(
  cluster: EnvironmentModel,
  inventory: InventoryIndex,
  found: Found[],
): (Found | Problem)[] {
  const { installation } = cluster;
  if (installation.generation === 0 && !installation.beside) return found;
  const substrate = releasesOf(cluster, "substrate");
  const lacksKmcp =
    installation.isAlone && installation.generation === 1 && releasesOf(cluster, "kmcp").length === 0;
  const dead = new Set<Subject | null>();
  const problems = inventory.objects.flatMap((each): Problem[] => {
    const { subject, provenance, role, at } = each;
    const object = cluster.all.get(subject);
    if (!object || provenance !== "manifest") return [];
    if (isDead(installation, object)) {
      dead.add(subject);
      return [deadProblem(installation, object)];
    }
    if (lacksKmcp && subject.startsWith("MCPServer/"))
      return [problemOf(subject, at, { type: "kmcp-not-installed" })];
    if (role !== "agent" || object.group !== V1_GROUP) return [];
    const memory =
      installationFor(installation, subject).vectorEnabled === false ? grantsOfKind(each, "memory") : [];
    return [
      ...memory.map((grant) => problemOf(subject, grant.at, { type: "memory-without-vectors" })),
      ...ungranted(inventory, each, substrate),
    ];
  });
  return [
    ...found.filter(({ subject, hidesCapabilities }) => hidesCapabilities === true || !dead.has(subject)),
    ...problems,
  ];
}
