import { meetsAll } from "../cluster/selectors.js";
import type { Grant } from "../model/capability.js";
import { groupBy, lazy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import { grantsOf, grantsOfKind, type InventoryObject } from "../model/inventory.js";
import { NAMESPACE_NAME_LABEL, type Labels } from "../model/network.js";
import type { Place } from "../model/problem.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../model/subject.js";
import type { Comparison, Pair } from "./comparison.js";
import { fieldChanges } from "./fields.js";
import { grantChanges } from "./grants.js";
import { orderOf } from "./order.js";

// Objects that are not kagent's are reported only as far as agents depend on them. RBAC and egress show on the pods that they bind.

/** The servers and agents of the head whose selectors admit a namespace with these labels. */
function accessOf(shared: readonly InventoryObject[], namespace: string, labels: Labels, at: Place): Grant[] {
  const admits = (object: InventoryObject): boolean =>
    partsOf(object.subject).namespace !== namespace &&
    grantsOfKind(object, "namespaces").some(({ requirements }) => meetsAll(requirements, labels));
  return shared.filter(admits).map(({ subject }) => ({
    kind: "namespace-access",
    item: qualifiedName(subject),
    key: [subject],
    values: [],
    at,
    target: subject,
  }));
}

export function namespaceComparer(
  comparison: Comparison,
): (subject: Subject, before?: InventoryObject, after?: InventoryObject) => Difference[] {
  const { base, head } = comparison;
  const shared = lazy(() =>
    head.objects
      .filter((object) =>
        grantsOfKind(object, "namespaces").some(({ requirements }) => requirements.length > 0),
      )
      .sort((a, b) => Number(b.role === "server") - Number(a.role === "server")),
  );
  const residents = lazy(() =>
    groupBy(
      head.objects
        .filter(({ role, provenance }) => role === "agent" && provenance !== "assumed")
        .map(({ subject }) => subject),
      (agent) => partsOf(agent).namespace,
    ),
  );
  return (subject, before, after) => {
    const [name, at] = [nameOf(subject), (after ?? before)?.labels?.at];
    if (!at) return [];
    // Both sides' labels are held against the head's selectors: an edited selector has a row of its own.
    const [had = [], has = []] = [base, head].map((side) =>
      accessOf(shared(), name, side.get(subject)?.labels?.values ?? { [NAMESPACE_NAME_LABEL]: name }, at),
    );
    const access = grantChanges(comparison, subject, had, has).map(
      (change) => ({ ...change, side: after ? "head" : "base" }) as const,
    );
    const affects = residents().get(name) ?? [];
    const labels = before && after && affects.length > 0 ? fieldChanges(comparison, before, after) : [];
    return (access.length > 0 ? access : labels).map((change) => ({ ...change, affects }));
  };
}

/** The URL that kagent derives matters only to an agent that names the Service itself. */
function serviceGrantsIn(side: InventoryIndex, service: InventoryObject | undefined): Grant[] {
  const isNamed = side.users(service?.subject ?? "").some(({ role }) => role === "agent");
  return grantsOf(service).filter(
    (grant) => isNamed || grant.kind !== "endpoint" || grant.of !== "service-url",
  );
}

export function serviceChanges(comparison: Comparison, { before, after }: Pair): Difference[] {
  const { base, head } = comparison;
  if (head.agentsAbove(after.subject).length === 0) return [];
  const changes = grantChanges(
    comparison,
    after.subject,
    serviceGrantsIn(base, before),
    serviceGrantsIn(head, after),
  );
  const repointed = changes.some(({ kind }) => kind === "endpoint-changed");
  return before && !repointed ? [...changes, ...fieldChanges(comparison, before, after)] : changes;
}

/** A Secret that is new along with its users is told in their rows. */
export function secretChanges({ base, head }: Comparison, { after }: Pair): Difference[] {
  const [grant] = grantsOfKind(after, "secret");
  const secret = grant?.source?.subject ?? "";
  const [user] = base.users(secret);
  if (!grant || !user || head.users(secret).length === 0) return [];
  const earlier = user.dependsOn
    .map(base.get)
    .filter((maker) => maker?.role === "secret")
    .flatMap((maker) => grantsOfKind(maker, "secret"))
    .filter(({ source }) => source?.subject === secret);
  if (earlier.some((each) => orderOf(each, grant) === "same")) return [];
  return [
    {
      type: "secret",
      kind: "secret-changed",
      subject: after.subject,
      item: grant.item,
      direction: "neutral",
      isNew: earlier.length === 0,
      at: grant.at,
      side: "head",
      traits: { capability: grant.kind, credential: true },
      content: grant.values,
    },
  ];
}
