import { namespaceLabels, providersOf, type ClusterObject, type Index } from "../cluster/cluster.js";
import { isClusterKind, SECRET_MAKERS } from "../cluster/kinds.js";
import { followAddress, linksOf, noDependencies, type Dependencies } from "../cluster/links.js";
import { podSecurityOf } from "../cluster/settings/settings.js";
import { placeOf } from "../manifests/manifest.js";
import { grantKey, type Capability, type Grant, type UnreadFields } from "../model/capability.js";
import { groupBy, unique } from "../model/collections.js";
import { indexInventory, type InventoryIndex } from "../model/inventory-index.js";
import { isKagentObject, type Inventory, type InventoryObject } from "../model/inventory.js";
import { query } from "../model/query-cache.js";
import type { Subject } from "../model/subject.js";
import { installationInventory } from "./chart/inventory.js";
import { dependencyCapabilities } from "./dependencies.js";
import { readObject, type EnvironmentModel } from "./environment-model.js";
import { isKagent } from "./kinds.js";
import type { Reading } from "./reading.js";
import { agentCapabilities } from "./v0/capabilities/agent.js";
import { modelGrants } from "./v0/capabilities/model.js";
import {
  hostedServerGrants,
  remoteServerGrants,
  secretGrants,
  serviceGrants,
} from "./v0/capabilities/shared.js";
import { agentTools } from "./v0/capabilities/tools.js";
import { agentOf } from "./v0/resolve/agent.js";
import { referencesOf } from "./v0/resolve/references.js";
import { isV1 } from "./v1/kinds.js";
import { v1Reading } from "./v1/reading.js";

function kagentReading(cluster: EnvironmentModel, object: ClusterObject): Reading {
  const { spec, unread } = readObject(cluster, object.subject) ?? {};
  const read = { named: spec && referencesOf(spec).map(({ target }) => target), unread };
  const agent = agentOf(cluster, object.subject);
  if (agent) {
    // Without a spread, which is slow for thousands of agents.
    const [tools, { grants, agent: details }] = [
      agentTools(cluster, agent),
      agentCapabilities(cluster, agent),
    ];
    return { role: "agent", tools, grants, agent: details, named: read.named, unread };
  }
  if (spec?.is === "remote-server")
    return { role: "server", grants: remoteServerGrants(cluster, object, spec), ...read };
  if (spec?.is === "hosted-server")
    return { role: "server", grants: hostedServerGrants(cluster, object, spec), ...read };
  if (spec?.is === "model") return { role: "model", grants: modelGrants(cluster, object, spec), ...read };
  return { role: "unreadable", grants: [], unread };
}

function readingOf(cluster: EnvironmentModel, object: ClusterObject): Reading {
  const { subject, kind, name } = object;
  if (isKagent(object))
    return (isV1(object) ? v1Reading(cluster, subject) : undefined) ?? kagentReading(cluster, object);
  const unreadWithin = (...within: string[]): UnreadFields | undefined => {
    const unread = readObject(cluster, subject)?.unread;
    return unread && { ...unread, within };
  };
  const known = isClusterKind(object) ? kind : "";
  if (known === "Service")
    return { role: "service", grants: serviceGrants(cluster, object), unread: unreadWithin("spec") };
  // A Secret's manifest stays out of the Inventory.
  if (SECRET_MAKERS.has(known)) return { role: "secret", grants: secretGrants(object) };
  if (known !== "Namespace") return { role: "dependency", ...dependencyCapabilities(cluster, object) };
  return {
    role: "namespace",
    grants: [],
    settings: [podSecurityOf(object, placeOf(object))],
    unread: unreadWithin("metadata", "labels"),
    labels: { values: namespaceLabels(cluster, name), at: placeOf(object, ["metadata", "labels"]) },
  };
}

/** What an object holds twice, as through two entries for one server, adds up. */
function merged(grants: readonly Grant[]): Grant[] {
  return [...groupBy(grants, grantKey).values()].map((all) => {
    const [first] = all;
    if (all.length === 1 && first.values.length < 2) return first;
    return {
      ...first,
      from: all.every(({ from }) => from === first.from) ? first.from : undefined,
      values: unique(all.flatMap(({ values }) => values)).sort(),
      uses: all.flatMap(({ uses }) => uses ?? []),
    };
  });
}

function kagentLinks(
  cluster: EnvironmentModel,
  { namespace }: ClusterObject,
  { grants, named = [] }: Reading,
): Dependencies {
  const links = noDependencies();
  links.named.push(...named);
  for (const grant of grants)
    if (grant.kind === "endpoint" && "url" in grant) followAddress(cluster, grant.url, namespace, links);
    else if (grant.kind === "origin") followAddress(cluster, grant.item, namespace, links);
  return links;
}

function dependenciesOf(
  cluster: EnvironmentModel,
  object: ClusterObject,
  reading: Reading,
): Pick<InventoryObject, "dependsOn" | "attached" | "rules"> {
  if (reading.role === "namespace") return { dependsOn: [] };
  const { named, attached, rules } = isKagent(object)
    ? kagentLinks(cluster, object, reading)
    : linksOf(cluster, object);
  const targets = new Set([...named, ...attached]);
  for (const target of targets)
    for (const provider of providersOf(cluster, target)) targets.add(provider.subject);
  if (!isKagent(object)) targets.delete(object.subject);
  return attached.length > 0 ? { dependsOn: [...targets], attached, rules } : { dependsOn: [...targets] };
}

export const inventoryObject = query((cluster: EnvironmentModel, subject): InventoryObject | undefined => {
  const object = cluster.objects.get(subject);
  const reading = object && readingOf(cluster, object);
  if (!reading) return undefined;
  const { role, agent, labels, pods, tools = [], settings = [], grants, unread } = reading;
  const capabilities: Capability[] = [...tools, ...merged(grants), ...settings];
  if (unread) capabilities.push(unread);
  const { dependsOn, attached, rules } = dependenciesOf(cluster, object, reading);
  return {
    subject,
    role,
    provenance: object.provenance,
    at: placeOf(object),
    dependsOn,
    attached,
    rules,
    pods,
    capabilities,
    agent,
    labels,
  };
});

/** kagent's objects and the Namespaces, and all that they depend on. */
export function inventoryOf(
  cluster: EnvironmentModel,
  also: readonly Subject[] = [],
  isLeftOut?: (object: ClusterObject) => boolean,
): Inventory {
  const objects: InventoryObject[] = [];
  const supporting = new Set(also);
  const isRoot = (object: ClusterObject): boolean => isKagent(object) || object.kind === "Namespace";
  function add(subject: Subject): void {
    const object = inventoryObject(cluster, subject);
    if (!object) return;
    objects.push(object);
    for (const target of object.dependsOn) supporting.add(target);
  }
  for (const object of cluster.all.values()) if (isRoot(object) && !isLeftOut?.(object)) add(object.subject);
  for (const subject of supporting) {
    const object = cluster.all.get(subject);
    if (object && !isRoot(object)) add(subject);
  }
  return { objects, installation: installationInventory(cluster) };
}

const EVERY_OBJECT: Index = () => [""];

/** Remembered, since the base is the same for every push. */
export const wholeInventory = query((cluster: EnvironmentModel): InventoryIndex => {
  cluster.queries.read(EVERY_OBJECT, "");
  return indexInventory(inventoryOf(cluster));
});

/** Both sides of an environment. What only the head's agents reach is in both, so that it does not look new. */
export function inventoriesOf(
  base: EnvironmentModel,
  head: EnvironmentModel,
  isLeftOut?: (object: ClusterObject) => boolean,
): [InventoryIndex, InventoryIndex] {
  const [before, after] = [
    indexInventory(inventoryOf(base, [], isLeftOut)),
    indexInventory(inventoryOf(head, [], isLeftOut)),
  ];
  const reached = after.objects
    .filter(
      (object) => !isKagentObject(object) && !before.get(object.subject) && base.all.has(object.subject),
    )
    .map(({ subject }) => subject);
  return [reached.length > 0 ? indexInventory(inventoryOf(base, reached, isLeftOut)) : before, after];
}
