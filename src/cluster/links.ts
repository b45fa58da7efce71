import type { Manifest } from "../model/manifest.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import { listAt, recordAt, textMapAt, valueAt } from "../model/values.js";
import { pathOf } from "./address.js";
import {
  dataNamed,
  namespaceLabels,
  NO_KEYS,
  providerOf,
  type Cluster,
  type ClusterObject,
  type Index,
} from "./cluster.js";
import { followHost } from "./hosts.js";
import { CLUSTER_KINDS, isClusterKind, SECRET_MAKERS } from "./kinds.js";
import { makersOf, servingNames } from "./makers.js";
import { mentionsIn, serversIn, type Mention, type Mentions } from "./mentions.js";
import { podKeys, selectedBy } from "./pods.js";
import { attachedTo } from "./policies.js";
import { rulesOf, rulesTaken } from "./routes.js";
import { selects } from "./selectors.js";

/** The next step from one object towards all that it depends on. */
export interface Dependencies {
  /** What it names, whether that exists or not. */
  readonly named: Subject[];
  /** What stands behind it without its naming it: selected pods, routes, policies. */
  readonly attached: Subject[];
  /** The rules of routes that its requests take. */
  readonly rules: string[];
}

/** A route may lead to a gateway, and so to further routes. */
const MOST_HOPS = 8;

const BY_NAME: Index = (object) =>
  isClusterKind(object) ? NO_KEYS : [`${isClusterWide(object.kind) ? "" : object.namespace}/${object.name}`];

function isClusterWide(kind: string): boolean {
  return kind.startsWith("Cluster");
}

export function noDependencies(): Dependencies {
  return { named: [], attached: [], rules: [] };
}

function subjectsOf(objects: readonly ClusterObject[]): Subject[] {
  return objects.map(({ subject }) => subject);
}

function resolve(cluster: Cluster, { kind, namespace, name }: Mention, from: Manifest): Subject[] {
  if (kind !== undefined && CLUSTER_KINDS.has(kind)) return [subjectOf({ kind, namespace, name })];
  const scope = kind !== undefined && isClusterWide(kind) ? "" : namespace;
  const fits = (object: ClusterObject): boolean =>
    kind === undefined ? object.group === from.group && object.kind !== from.kind : object.kind === kind;
  return subjectsOf(cluster.find(BY_NAME, `${scope}/${name}`).filter(fits));
}

/** What answers for a Service that the repository may not hold. */
function behindService(cluster: Cluster, subject: Subject): ClusterObject[] {
  const service = cluster.objects.get(subject);
  if (!service && providerOf(cluster, subject)) return [];
  const selected = service ? selectedBy(cluster, service) : [];
  return [
    ...(selected.length > 0 ? selected : makersOf(cluster, subject)),
    ...attachedTo(cluster, partsOf(subject), service),
  ];
}

function addService(cluster: Cluster, subject: Subject, links: Dependencies): void {
  if (!cluster.objects.has(subject)) links.attached.push(...subjectsOf(behindService(cluster, subject)));
}

/** Adds all that a request to the URL passes on its way from a pod in `namespace`. */
export function followAddress(
  cluster: Cluster,
  url: string,
  namespace: string,
  links: Dependencies,
  hops = 0,
): void {
  const { host, services } = followHost(cluster, url, namespace);
  if (!host || hops > MOST_HOPS) return;
  links.named.push(...services);
  const service = services.at(-1);
  if (service) addService(cluster, service, links);
  const gateways = service ? behindService(cluster, service).filter(({ kind }) => kind === "Gateway") : [];
  for (const { route, rule } of rulesTaken(
    cluster,
    host,
    pathOf(url),
    service ? [partsOf(service), ...gateways] : [],
  )) {
    const id = `${route.subject} ${rule.name}`;
    if (links.rules.includes(id)) continue;
    links.rules.push(id);
    links.attached.push(route.subject);
    const key = String(rule.keys.findLast((each) => typeof each === "string"));
    addMentions(
      cluster,
      route,
      mentionsIn(valueAt(route.body, ...rule.keys), route.namespace, true, key),
      links,
      hops + 1,
    );
  }
}

function addMentions(
  cluster: Cluster,
  from: Manifest,
  { objects, addresses }: Mentions,
  links: Dependencies,
  hops = 0,
): void {
  for (const subject of objects.flatMap((mention) => resolve(cluster, mention, from))) {
    links.named.push(subject);
    if (subject.startsWith("Service/")) addService(cluster, subject, links);
  }
  for (const address of addresses) followAddress(cluster, address, from.namespace, links, hops);
}

/** A backend of agentgateway or kgateway may choose Services by their labels. */
function selectedServices(cluster: Cluster, { body, namespace }: Manifest): ClusterObject[] {
  return listAt(body, "spec", "mcp", "targets").flatMap((target) => {
    const selector = valueAt(target, "selector", "services") ?? valueAt(target, "selector", "service");
    const anywhere = valueAt(target, "selector", "namespaces") ?? valueAt(target, "selector", "namespace");
    if (!(selector ?? anywhere)) return [];
    return cluster
      .ofKind("Service")
      .filter((service) =>
        anywhere
          ? selects(anywhere, namespaceLabels(cluster, service.namespace))
          : service.namespace === namespace,
      )
      .filter((service) => selects(selector ?? {}, textMapAt(service.body, "metadata", "labels")));
  });
}

/** A route's rules are followed by those who take them. */
function withoutRules(object: Manifest): unknown {
  const [, field] = rulesOf(object)[0]?.keys ?? [];
  return { ...recordAt(object.body, "spec"), ...(field !== undefined && { [field]: undefined }) };
}

/** The links of an object that is not kagent's. */
export function linksOf(cluster: Cluster, object: ClusterObject): Dependencies {
  const links = noDependencies();
  const { kind, subject, namespace, body } = object;
  if (kind === "Service") {
    links.rules.push(`${subject} ports`);
    links.attached.push(...subjectsOf(behindService(cluster, subject)));
    return links;
  }
  const runsCode = podKeys(object) !== undefined || servingNames(object).length > 0;
  const mentions = mentionsIn(
    kind === "ConfigMap" ? body.data : withoutRules(object),
    namespace,
    !runsCode || kind === "MCPRemoteProxy",
  );
  // A workload's ConfigMaps are among its own settings, under the paths and variables that they fill.
  const inlined = podKeys(object) ? mentions.objects.filter((each) => each.kind === "ConfigMap") : [];
  const files = inlined.flatMap((each) => [
    ...(dataNamed(cluster, subjectOf({ ...each, kind: "ConfigMap" }))?.values.values() ?? []),
  ]);
  const objects = mentions.objects.filter(
    (each) => !inlined.includes(each) && each.kind !== "ServiceAccount",
  );
  const addresses =
    SECRET_MAKERS.has(kind) || kind.endsWith("SecretStore")
      ? []
      : [...mentions.addresses, ...files.flatMap(serversIn)];
  addMentions(cluster, object, { objects, addresses }, links);
  links.attached.push(
    ...subjectsOf([...attachedTo(cluster, object, object), ...selectedServices(cluster, object)]),
  );
  return links;
}
