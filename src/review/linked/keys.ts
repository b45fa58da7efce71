import { parseAddress } from "../../cluster/address.js";
import { SECRET_MAKERS, WORKLOAD_KINDS } from "../../cluster/kinds.js";
import type { ChartRelease, Key } from "../../deploy/deployment.js";
import { givenTo } from "../../deploy/reach.js";
import { isKagent } from "../../kagent/kinds.js";
import { needsOf, needsOfOurs, offersOf } from "../../kagent/needs.js";
import { unique } from "../../model/collections.js";
import type { Manifest } from "../../model/manifest.js";
import { isRecord, textAt, valueAt, type Fields } from "../../model/values.js";

// `needsOf` and `offersOf` go by names alone. Teams use the same names, so here each is tied to a namespace.

/** Something that one repository has, and the keys by which it meets what others have. */
export interface Item {
  readonly offers: readonly string[];
  readonly needs: readonly string[];
}

export interface ObjectItem extends Item {
  /** What it offers by being there, whatever it says. */
  readonly presence: readonly string[];
  /** The key of each object that it refers to, and those of the near misses that count while that is missing. */
  readonly references: readonly (readonly [string, readonly string[]])[];
  /** Its own, and those that it mentions. */
  readonly namespaces: readonly string[];
  /** For a remote server or an ExternalName Service. All that may lead to one address offer one key. */
  readonly leadsTo?: { readonly key: string; readonly subject: string };
}

/** Every object of kagent's needs it: the installation, or a binding for all. */
export const ALWAYS = "always";
/** Every Namespace needs it: its labels may be chosen by a server or an agent. */
export const SELECTORS = "selectors";
const ANYWHERE = "*";

/** These can be reached only by naming their namespace. */
const LOCAL_KINDS = new Set([
  ...SECRET_MAKERS.keys(),
  ...WORKLOAD_KINDS,
  ...["ConfigMap", "ServiceAccount", "Service", "Role", "NetworkPolicy"],
]);
const REFERENCE = /^(mcpServer|agent|server|systemMessageFrom|dataSources|valueFrom|\w+Ref)$/;
const HOST = /(?:^|\/\/|@)[a-z\d-]+\.([a-z\d-]+)(\.svc|[:/]|$)/;

export function nameKey(namespace: string, name: string): string {
  return `${namespace} name ${name}`;
}

export function namespaceKey(name: string): string {
  return `namespace ${name}`;
}

/** A host such as `crm.mcp` is inside if any repository names that namespace. */
export function knownNamespaceKey(name: string): string {
  return `known ${name}`;
}

function keyIn(namespace: string, { type, name }: Key): string {
  if (type === "namespace") return namespaceKey(name);
  return type === "word" ? nameKey(namespace, name) : `${namespace} ${type} ${name}`;
}

function nearKeys(isAgent: boolean, namespace: string, name: string): string[] {
  return [`called ${isAgent} ${name}`, `among ${isAgent} ${namespace}`];
}

function mentionsOf(root: unknown, own: string): Pick<ObjectItem, "namespaces" | "references" | "needs"> {
  const [namespaces, needs] = [new Set([own]), new Set<string>()];
  const references: [string, string[]][] = [];
  const refer = (key: string, namespace: string, name: string): void => {
    references.push([nameKey(namespace, name), nearKeys(/agent|template/i.test(key), namespace, name)]);
  };
  function visit(value: unknown, key: string): void {
    if (Array.isArray(value)) for (const item of value) visit(item, key);
    else if (isRecord(value)) {
      const name = REFERENCE.test(key) ? textAt(value, "name") : "";
      if (name && !/secret/i.test(key + textAt(value, "type") + textAt(value, "kind")))
        refer(key, textAt(value, "namespace") || own, name);
      for (const [inner, item] of Object.entries(value)) visit(item, inner);
    } else if (typeof value === "string" && !/\s/.test(value)) {
      if (/namespaces?$/i.test(key)) namespaces.add(value);
      if (key === "modelConfig") refer(key, own, value);
      const [, namespace, name] = /^([a-z\d-]+)\/([a-z\d.-]+)$/.exec(value) ?? [];
      if (namespace && name) needs.add(nameKey(namespace, name));
      const [, second, suffix] = HOST.exec(value.toLowerCase()) ?? [];
      if (second) namespaces.add(second);
      if (second && suffix !== ".svc") needs.add(knownNamespaceKey(second));
    } else if (typeof value === "string" && value.includes("://"))
      for (const address of value.match(/:\/\/[\w.@-]{1,300}/g) ?? []) visit(address, "");
  }
  visit(root, "");
  return { namespaces: [...namespaces], references, needs: [...needs] };
}

function inEach(namespaces: readonly string[], keys: readonly Key[]): string[] {
  return [...namespaces, ANYWHERE].flatMap((namespace) => keys.map((key) => keyIn(namespace, key)));
}

function offered(object: Manifest): string[] {
  const { kind, namespace, name } = object;
  if (isKagent(object)) return [nameKey(namespace, name), keyIn(namespace, { type: "label", name })];
  const keys = offersOf(object);
  if (keys === "always") return [kind === "NetworkPolicy" ? namespaceKey(namespace) : ALWAYS];
  // A gateway chooses Services by label in any namespace.
  const isLocal = (key: Key): boolean =>
    LOCAL_KINDS.has(kind) && !(kind === "Service" && (key.type === "label" || key.name.includes(" ")));
  return keys.map((key) => keyIn(isLocal(key) ? namespace : ANYWHERE, key));
}

function leadsTo({ kind, namespace, name, body }: Manifest): ObjectItem["leadsTo"] {
  const field = kind === "RemoteMCPServer" ? "url" : kind === "Service" ? "externalName" : undefined;
  const [label] = field ? parseAddress(textAt(body, "spec", field)).host.split(".") : [];
  return label ? { key: `address ${label}`, subject: `${kind}/${namespace}/${name}` } : undefined;
}

function readItem(object: Manifest): ObjectItem {
  const { kind, namespace, name, body } = object;
  const isOurs = isKagent(object);
  const mentions = mentionsOf({ ...body, apiVersion: null, metadata: null }, namespace);
  const canBeMeant = isOurs || kind === "Service" || kind === "ConfigMap";
  const address = leadsTo(object);
  return {
    leadsTo: address,
    offers: unique([...offered(object), ...(address ? [address.key] : [])]),
    needs: unique([
      ...inEach(mentions.namespaces, needsOf(object)),
      ...mentions.needs,
      ...(isOurs ? [ALWAYS] : kind === "Namespace" ? [SELECTORS, namespaceKey(name)] : []),
    ]),
    presence: canBeMeant ? nearKeys(/Agent(Template)?$/.test(kind), namespace, name) : [],
    references: isOurs ? mentions.references : [],
    namespaces: mentions.namespaces,
  };
}

// By body, since each scan makes new objects of those that it moves to a namespace.
const known = new WeakMap<Fields, Map<string, ObjectItem>>();

export function itemOf(object: Manifest): ObjectItem {
  const id = `${object.namespace}/${object.name}`;
  const items = known.get(object.body) ?? new Map<string, ObjectItem>();
  let item = items.get(id);
  if (!item) known.set(object.body, items.set(id, (item = readItem(object))));
  return item;
}

export function selectorOf(object: Manifest): unknown {
  return isKagent(object) ? valueAt(object.body, "spec", "allowedNamespaces", "selector") : undefined;
}

export function releaseItem(release: ChartRelease): Item {
  const values = givenTo(release);
  const { namespaces, needs } = mentionsOf(values, release.namespace);
  return {
    offers: [ALWAYS],
    needs: [namespaceKey(release.namespace), ...needs, ...inEach(namespaces, values.flatMap(needsOfOurs))],
  };
}

/** For what a Flux object reads from another. */
export function lookupKeys(namespace: string, name: string): string[] {
  return [nameKey(namespace, name), nameKey(ANYWHERE, name)];
}
