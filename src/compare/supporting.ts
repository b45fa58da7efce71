import { meetsAll } from "../cluster/selectors.js";
import { podSecurityOf } from "../cluster/settings/settings.js";
import type { Grant } from "../model/capability.js";
import { groupBy, lazy } from "../model/collections.js";
import type { Difference } from "../model/difference.js";
import type { InventoryIndex } from "../model/inventory-index.js";
import {
  grantsOf,
  grantsOfKind,
  isUnderReview,
  settingsOfObject,
  type InventoryObject,
} from "../model/inventory.js";
import { NAMESPACE_NAME_LABEL, type Labels } from "../model/network.js";
import type { Place } from "../model/problem.js";
import type { DependencySetting } from "../model/setting.js";
import { nameOf, partsOf, qualifiedName, type Subject } from "../model/subject.js";
import type { Comparison, Pair } from "./comparison.js";
import { fieldChanges } from "./fields.js";
import { grantChanges } from "./grants.js";
import { settingChange, settingEdits } from "./settings.js";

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

/** Pod Security bears on the agents that had pods in the namespace, their own or their servers'. */
function podSecurityChanges({ base, head }: Comparison, subject: Subject, at: Place): Difference[] {
  const [before = [], after = []] = [base, head].map((side) => settingsOfObject(side.get(subject)));
  const orUnset = (settings: readonly DependencySetting[]): readonly DependencySetting[] =>
    settings.length > 0 ? settings : [podSecurityOf(undefined, at)];
  const [edit] = settingEdits(orUnset(before), orUnset(after));
  if (!edit) return [];
  const hasPods = (object: InventoryObject): boolean =>
    object.role === "agent" || object.pods === true || object.subject.startsWith("MCPServer/");
  const residents = head.objects.filter(
    (object) =>
      hasPods(object) &&
      isUnderReview(object) &&
      partsOf(object.subject).namespace === nameOf(subject) &&
      base.get(object.subject),
  );
  const agents = residents.filter(({ role }) => role === "agent").map((agent) => agent.subject);
  const affects = [...head.withDependants(residents.map((each) => each.subject))]
    .filter((each) => head.get(each)?.role === "agent")
    .sort();
  const [first] = affects;
  if (first === undefined) return [];
  const path = agents[0] === undefined ? [first, residents[0]?.subject ?? ""] : [agents[0]];
  return [{ ...settingChange(subject, edit), affects, path, side: head.get(subject) ? "head" : "base" }];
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
    const security = podSecurityChanges(comparison, subject, at);
    const labels = (
      before && after && affects.length > 0 ? fieldChanges(comparison, before, after) : []
    ).filter(({ item }) => !security.some((change) => item.endsWith(change.item)));
    return [...security, ...(access.length > 0 ? access : labels).map((change) => ({ ...change, affects }))];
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
