import { namespaceObject } from "../../../cluster/cluster.js";
import { flatMap } from "../../../model/collections.js";
import type { KeyPath } from "../../../model/location.js";
import { nearest } from "../../../model/nearest.js";
import { hasPlaceholder } from "../../../model/secrets.js";
import { asText, listAt, textAt, textsAt, valueAt } from "../../../model/values.js";
import { spanOf, unlessPinned } from "../../chart/behaviour.js";
import type { ObjectProblem } from "../../checks/object-problem.js";
import type { EnvironmentModel } from "../../environment-model.js";
import type { AgentSpec } from "../read/agent.js";
import type { Named } from "../read/cursor.js";
import type { ResolvedAgent } from "../resolve/agent.js";

const CONTROLLER_VOLUME = /^(config|kagent-token|google-creds|gdch-creds|tls-ca-.*)$/;
const ENFORCE = "pod-security.kubernetes.io/enforce";

/** What makes the controller ask for a privileged container. */
function sandboxOf({ skills, executeCodeBlocks }: AgentSpec): Named | undefined {
  if (skills.items.length > 0) return { name: "skills", keys: skills.keys };
  return executeCodeBlocks && { name: "executeCodeBlocks", keys: executeCodeBlocks };
}

function refusedOptOut({ installation }: EnvironmentModel, { spec }: ResolvedAgent): ObjectProblem[] {
  const [span, sandbox] = [spanOf(installation, "privileged-despite-opt-out"), sandboxOf(spec)];
  if (!span || !sandbox || !spec.pod.escalationForbidden) return [];
  return [
    {
      rule: "pod-refused",
      cause: { type: "privileged-despite-opt-out", field: sandbox.name, fixedIn: span.before },
      key: "allowPrivilegeEscalation",
      keys: [...spec.pod.keys, "securityContext", "allowPrivilegeEscalation"],
      atMost: unlessPinned(installation),
    },
  ];
}

function selectorLabels({ object, spec: { pod } }: ResolvedAgent): ObjectProblem[] {
  if (Object.keys(pod.labels).length === 0) return [];
  return flatMap(
    Object.entries({ app: "kagent", kagent: object.name }),
    ([label, wanted]): ObjectProblem[] => {
      const [value, keys] = [pod.labels[label], [...pod.keys, "labels", label]];
      if (value === undefined || value === wanted || valueAt(object.body, ...keys) === undefined) return [];
      const atMost = hasPlaceholder(value + wanted) ? "warning" : undefined;
      return [
        {
          rule: "pod-refused",
          cause: { type: "selector-label", label, wanted },
          key: `label ${label}`,
          keys,
          atMost,
        },
      ];
    },
  );
}

function mountsWithoutVolume({ object, spec: { pod, skills } }: ResolvedAgent): ObjectProblem[] {
  if (pod.mountPaths.length === 0) return [];
  const volumes = listAt(object.body, ...pod.keys, "volumes").map((volume) => textAt(volume, "name"));
  if (skills.items.length > 0) volumes.push("kagent-skills");
  return pod.mountPaths.flatMap(({ keys }): ObjectProblem[] => {
    const name = textAt(object.body, ...keys, "name");
    if (!name || volumes.includes(name) || CONTROLLER_VOLUME.test(name)) return [];
    return [
      {
        rule: "pod-refused",
        cause: { type: "mount-without-volume", name, meant: nearest(name, volumes) },
        key: `mount ${name}`,
        keys: [...keys, "name"],
        atMost: [name, ...volumes].some(hasPlaceholder) ? "warning" : undefined,
      },
    ];
  });
}

/** What the `restricted` level demands and the controller never sets. A container's setting beats the pod's. */
function missingForRestricted({ object, spec: { pod } }: ResolvedAgent): string[] {
  const deployment = valueAt(object.body, ...pod.keys);
  const either = (...keys: KeyPath): unknown =>
    valueAt(deployment, "securityContext", ...keys) ?? valueAt(deployment, "podSecurityContext", ...keys);
  const demands = {
    "allowPrivilegeEscalation: false": pod.escalationForbidden,
    "capabilities.drop: [ALL]": textsAt(deployment, "securityContext", "capabilities", "drop").includes(
      "ALL",
    ),
    "runAsNonRoot: true": either("runAsNonRoot") === true,
    "seccompProfile.type: RuntimeDefault": /^(RuntimeDefault|Localhost)$/.test(
      asText(either("seccompProfile", "type")),
    ),
  };
  return Object.entries(demands).flatMap(([setting, isMet]) => (isMet ? [] : [setting]));
}

function podSecurity(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  const { object, spec } = agent;
  const { namespace } = object;
  const level = textAt(namespaceObject(cluster, namespace)?.body, "metadata", "labels", ENFORCE);
  if (level !== "baseline" && level !== "restricted") return [];
  const own = spec.pod.privileged && { name: "privileged", keys: spec.pod.privileged };
  const privileged = own ?? (spec.pod.escalationForbidden ? undefined : sandboxOf(spec));
  const missing = level === "restricted" ? missingForRestricted(agent) : [];
  if (!privileged && missing.length === 0) return [];
  return [
    {
      cause: { type: "pod-security", namespace, level, privilegedBy: privileged?.name, missing },
      key: privileged ? "privileged" : level,
      keys: privileged?.keys ?? [...spec.pod.keys, "securityContext"],
    },
  ];
}

/** Why Kubernetes would refuse the Deployment that the controller writes, or its pod. */
export function podPitfalls(cluster: EnvironmentModel, agent: ResolvedAgent): ObjectProblem[] {
  // A SandboxAgent gets no Deployment.
  if (agent.object.kind !== "Agent" || !agent.spec.hasBlock) return [];
  return [
    ...refusedOptOut(cluster, agent),
    ...selectorLabels(agent),
    ...mountsWithoutVolume(agent),
    ...podSecurity(cluster, agent),
  ];
}
