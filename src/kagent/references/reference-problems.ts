import { dataNamed, namespaceLabels, namespaceObject, type ClusterObject } from "../../cluster/cluster.js";
import { isValid, meets, requirementsOf } from "../../cluster/selectors.js";
import type { ReferenceReason } from "../../model/causes/references.js";
import { nearest } from "../../model/nearest.js";
import { NAMESPACE_NAME_LABEL } from "../../model/network.js";
import type { Problem } from "../../model/problem.js";
import { isV1Subject, partsOf, subjectOf } from "../../model/subject.js";
import { installationFor } from "../chart/installation.js";
import type { EnvironmentModel } from "../environment-model.js";
import { AGENT_KINDS, SERVER_KINDS } from "../kinds.js";
import { SERVER_GROUPS, type ServerEntry } from "../v0/read/tools.js";
import type { Reference } from "../v0/resolve/references.js";
import { resolveServer } from "../v0/resolve/server.js";
import { isV1 } from "../v1/kinds.js";

/** A problem of the reference at hand. */
export interface ReferenceProblem extends Pick<Problem, "rule" | "autofix"> {
  readonly reason: ReferenceReason;
  /** The key beside the name that is wrong. */
  readonly field?: string;
  /** It rests on something that we could only assume. */
  readonly assumed?: boolean;
}

function invalid(reason: ReferenceReason, field?: string, value?: string): ReferenceProblem {
  return {
    rule: "reference-invalid",
    reason,
    field,
    autofix: value ? { type: "set-value", value } : undefined,
  };
}

function denied(reason: ReferenceReason, assumed = false): ReferenceProblem {
  return { rule: "reference-denied", reason, assumed };
}

function unknownKind(kind: string, kinds: readonly string[]): ReferenceProblem | undefined {
  if (kinds.includes(kind)) return undefined;
  const meant = nearest(kind, kinds);
  return invalid({ is: "unknown-kind", kinds, meant }, "kind", meant);
}

function wrongGroup({ kind, apiGroup }: ServerEntry): ReferenceProblem | undefined {
  const right = SERVER_GROUPS.get(kind);
  if (apiGroup === "" || apiGroup === right) return undefined;
  return invalid(
    right ? { is: "wrong-group", written: apiGroup, right } : { is: "group-without-kind" },
    "apiGroup",
    right,
  );
}

/** Whether it may name another namespace. */
export function isShareable({ target, purpose }: Reference): boolean {
  const { kind } = partsOf(target);
  return (
    kind === "RemoteMCPServer" || (isV1Subject(target) ? kind === "ModelConfig" : purpose === "sub-agent")
  );
}

/** A reference that cannot resolve, whatever the cluster holds. */
export function invalidReference(reference: Reference, from: ClusterObject): ReferenceProblem | undefined {
  const { target, purpose, entry } = reference;
  const { kind, namespace, name } = partsOf(target);
  const wrongKind =
    purpose === "sub-agent" && !isV1(from)
      ? unknownKind(kind, AGENT_KINDS)
      : entry && (unknownKind(kind, SERVER_KINDS) ?? wrongGroup(entry));
  if (wrongKind) return wrongKind;
  const shareable = isShareable(reference);
  if (name.includes("/")) return invalid({ is: "slash-in-name", shareable });
  if (shareable || namespace === from.namespace) return undefined;
  return invalid({ is: "not-shareable", kindOmitted: entry?.kind === "" }, "namespace");
}

function denial(
  cluster: EnvironmentModel,
  { target }: Reference,
  from: ClusterObject,
): ReferenceProblem | undefined {
  const parts = partsOf(target);
  const isLocal = parts.namespace === from.namespace;
  // In 1.0 a selector judges the object's own namespace too.
  if (isLocal && !isV1Subject(target)) return undefined;
  const watched = installationFor(cluster.installation, target).watchedNamespaces;
  if (!isLocal && watched.length > 0 && !watched.includes(parts.namespace))
    return denied({ is: "not-watched" });
  // Across namespaces kagent asks the Agent of that name, even when the target is a SandboxAgent.
  const spec = cluster.spec(parts.kind === "SandboxAgent" ? subjectOf({ ...parts, kind: "Agent" }) : target);
  if (parts.kind === "SandboxAgent" && !spec) return denied({ is: "sandbox-elsewhere" });
  if (
    !spec ||
    !("allowedNamespaces" in spec) ||
    !spec.allowedNamespaces ||
    spec.allowedNamespaces.from === "All"
  )
    return undefined;
  if (spec.allowedNamespaces.from === "Same") {
    if (isLocal) return undefined;
    const inChart = cluster.objects.get(target)?.provenance !== "manifest";
    return denied({ is: "not-allowed", chartServer: inChart && parts.kind === "RemoteMCPServer" });
  }
  const labels = namespaceLabels(cluster, from.namespace);
  const unmet = requirementsOf(spec.allowedNamespaces.selector).filter(
    (requirement) => !meets(requirement, labels),
  );
  if (unmet.length === 0) return undefined;
  const certain =
    namespaceObject(cluster, from.namespace) !== undefined ||
    unmet.some((each) => each.key === NAMESPACE_NAME_LABEL || !isValid(each));
  return denied({ is: "not-selected", unmet, certain }, !certain);
}

function missingKey(
  cluster: EnvironmentModel,
  { target, key, optional }: Reference,
): ReferenceProblem | undefined {
  const keys = dataNamed(cluster, target)?.keys;
  if (key === undefined || optional || !keys || keys.includes(key)) return undefined;
  return { rule: "key-missing", reason: { is: "no-key", key, keys, meant: nearest(key, keys) } };
}

/** A target that is there, and cannot be used. */
export function unusableTarget(
  cluster: EnvironmentModel,
  reference: Reference,
  from: ClusterObject,
): ReferenceProblem | undefined {
  const noUrl = reference.purpose === "server" ? resolveServer(cluster, reference.target).noUrl : undefined;
  return denial(cluster, reference, from) ?? missingKey(cluster, reference) ?? (noUrl && invalid(noUrl));
}
