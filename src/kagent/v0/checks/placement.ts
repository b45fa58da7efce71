import { code } from "../../../model/prose.js";
import { subjectOf } from "../../../model/subject.js";
import { valueAt } from "../../../model/values.js";
import type { ClusterObject } from "../../cluster.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { ResolvedAgent } from "../resolve/agent.js";
import type { ObjectProblem } from "./object-problem.js";

const SYNC_WAVE = "argocd.argoproj.io/sync-wave";

/** The controller takes over whatever has the agent's name, with no test of who owns it. */
function collisions(
  { objects, ...cluster }: EnvironmentModel,
  { object: { name, namespace } }: ResolvedAgent,
): ObjectProblem[] {
  const twin = (kind: string): string => subjectOf({ kind, namespace, name });
  const problem = (key: string, message: string): ObjectProblem => ({
    rule: "name-collision",
    key,
    keys: ["metadata", "name"],
    message,
    fix: "Rename one of the two.",
  });
  // Saved kubectl output holds the very Secret that kagent wrote.
  const secret = cluster.data(twin("Secret"))?.makers.some(({ provenance }) => provenance !== "snapshot");
  return [
    ...(secret
      ? [
          problem(
            "Secret",
            `Secret ${code(name)} has the agent's name. kagent writes the agent's configuration over it, and its data is lost.`,
          ),
        ]
      : []),
    ...(objects.has(twin("MCPServer"))
      ? [
          problem(
            "MCPServer",
            `MCPServer ${code(name)} has the agent's name, so the two fight over one Deployment and Service.`,
          ),
        ]
      : []),
  ];
}

function syncWave({ object, spec }: ResolvedAgent): ObjectProblem[] {
  const keys = [...spec.pod.keys, "annotations", SYNC_WAVE];
  if (valueAt(object.body, ...keys) === undefined) return [];
  const message = `${code(SYNC_WAVE)} under \`deployment.annotations\` lands on the pod, where Argo CD never looks, so it orders nothing.`;
  return [
    { rule: "sync-wave-misplaced", keys, message, fix: "Move it to the Agent's `metadata.annotations`." },
  ];
}

export function placementProblems(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  return [...collisions(cluster, agent), ...syncWave(agent)];
}

export function unwatched(
  { installation: { watchedNamespaces } }: EnvironmentModel,
  { kind, name, namespace }: ClusterObject,
): ObjectProblem[] {
  // kmcp has a controller of its own.
  if (kind === "MCPServer" || watchedNamespaces.length === 0 || watchedNamespaces.includes(namespace))
    return [];
  const message = `${code(name)} is in namespace ${code(namespace)}, which kagent's controller does not watch, so nothing will come of it.`;
  return [
    {
      rule: "namespace-not-watched",
      keys: ["metadata", "namespace"],
      message,
      fix: "Add the namespace to `controller.watchNamespaces`.",
    },
  ];
}
