import { namespaceLabels, type ClusterObject } from "../../kagent/cluster.js";
import { AGENT_KINDS, SECRET_MAKERS } from "../../kagent/kinds.js";
import { dataOf } from "../../cluster/secrets.js";
import { placeOf } from "../../manifests/manifest.js";
import { code } from "../../model/prose.js";
import type { Subject } from "../../model/subject.js";
import { namespaceCapabilities } from "../held/shared.js";
import { capabilityChanges } from "./capability-changes.js";
import { title, type Comparison, type Difference } from "./difference.js";
import { fieldChanges } from "./field-changes.js";

interface Versions {
  readonly subject: Subject;
  readonly before?: ClusterObject;
  readonly after?: ClusterObject;
}

function namespaceChanges(comparison: Comparison, { subject, before, after }: Versions): Difference[] {
  const { base, head } = comparison;
  const object = after ?? before;
  if (!object || before?.body === after?.body) return [];
  const { name } = object;
  // Both sides' labels are held against the head's selectors: an edited selector has a row of its own.
  const [had, has] = [base, head].map(({ cluster }) =>
    namespaceCapabilities(
      head,
      name,
      namespaceLabels(cluster, name),
      placeOf(object, ["metadata", "labels"]),
    ),
  );
  const access = capabilityChanges(comparison, subject, had ?? [], has ?? []).map(
    (change) => ({ ...change, side: after ? "head" : "base" }) as const,
  );
  const agents = AGENT_KINDS.flatMap((kind) => head.cluster.ofKind(kind)).filter(
    ({ namespace, provenance }) => namespace === name && provenance !== "assumed",
  );
  const labels =
    before && after && agents.length > 0
      ? fieldChanges(before, after, () => []).filter(({ item }) => item.startsWith("metadata.labels"))
      : [];
  return (access.length > 0 ? access : labels).map((change) => ({
    ...change,
    affects: agents.map((agent) => agent.subject),
  }));
}

function serviceChanges(comparison: Comparison, { subject, before, after }: Versions): Difference[] {
  const { base, head } = comparison;
  if (!after || head.graph.agentsAbove(subject).length === 0) return [];
  const held = capabilityChanges(
    comparison,
    subject,
    before ? base.capabilities(subject) : [],
    head.capabilities(subject),
  );
  const repointed = held.some(({ kind }) => kind === "endpoint-changed");
  return before && !repointed
    ? [...held, ...fieldChanges(before, after, () => []).filter(({ item }) => item.startsWith("spec."))]
    : held;
}

/** A Secret that is new along with its users is told in their rows. */
function secretChanges({ base, head }: Comparison, { subject, before, after }: Versions): Difference[] {
  const secret = after && before?.body !== after.body ? dataOf(after)?.subject : undefined;
  if (secret === undefined || base.graph.users(secret).length === 0 || head.graph.users(secret).length === 0)
    return [];
  const [held] = head.capabilities(subject);
  const earlier =
    base.cluster.data(secret)?.makers.flatMap((maker) => base.capabilities(maker.subject)) ?? [];
  if (!held || earlier.some(({ grants }) => grants.join() === held.grants.join())) return [];
  const summary = `${title(subject)} ${earlier.length > 0 ? "changes" : "now supplies"} a credential that is in use.`;
  const cells = {
    what: `content of ${code(held.item)}`,
    before: earlier.length > 0 ? "not shown" : "",
    after: "not shown, changed",
  };
  const traits = { capability: held.kind, credential: true };
  return [
    {
      ...cells,
      kind: "secret-changed",
      subject,
      item: held.item,
      direction: "neutral",
      summary,
      at: held.at,
      side: "head",
      traits,
      content: held.grants,
    },
  ];
}

/** Objects that are not kagent's are reported only as far as agents depend on them. RBAC and egress show on the pods that they bind. */
export function supportingChanges(comparison: Comparison, versions: Versions, kind: string): Difference[] {
  if (kind === "Namespace") return namespaceChanges(comparison, versions);
  if (kind === "Service") return serviceChanges(comparison, versions);
  return SECRET_MAKERS.has(kind) ? secretChanges(comparison, versions) : [];
}
