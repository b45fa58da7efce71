import { dataNamed, type ClusterObject } from "../../../cluster/cluster.js";
import { subjectOf } from "../../../model/subject.js";
import { valueAt } from "../../../model/values.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { Installation } from "../../chart/installation.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import type { ObjectProblem } from "../../checks/object-problem.js";

const SYNC_WAVE = "argocd.argoproj.io/sync-wave";

/** The controller takes over whatever has the agent's name, with no test of who owns it. */
export function collisions(cluster: EnvironmentModel, { name, namespace }: ClusterObject): ObjectProblem[] {
  const twin = (kind: string): string => subjectOf({ kind, namespace, name });
  const kinds: ("Secret" | "MCPServer")[] = [];
  // Saved kubectl output holds the very Secret that kagent wrote.
  if (dataNamed(cluster, twin("Secret"))?.makers.some(({ provenance }) => provenance !== "snapshot"))
    kinds.push("Secret");
  if (cluster.objects.has(twin("MCPServer"))) kinds.push("MCPServer");
  return kinds.map((kind) => ({
    cause: { type: "name-collision", kind },
    key: kind,
    keys: ["metadata", "name"],
  }));
}

export function syncWave({ object, spec }: ResolvedAgent): ObjectProblem[] {
  const keys = [...spec.pod.keys, "annotations", SYNC_WAVE];
  return valueAt(object.body, ...keys) === undefined
    ? []
    : [{ cause: { type: "sync-wave-misplaced" }, keys }];
}

export function unwatched(
  { watchedNamespaces }: Installation,
  { kind, namespace }: ClusterObject,
): ObjectProblem[] {
  // kmcp has a controller of its own.
  if (kind === "MCPServer" || watchedNamespaces.length === 0 || watchedNamespaces.includes(namespace))
    return [];
  return [{ cause: { type: "namespace-not-watched", namespace }, keys: ["metadata", "namespace"] }];
}
