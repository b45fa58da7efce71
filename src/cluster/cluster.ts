import { memoize } from "../model/collections.js";
import type { Provenance } from "../model/inventory.js";
import type { Manifest } from "../model/manifest.js";
import { NAMESPACE_NAME_LABEL, type Labels } from "../model/network.js";
import { query, QueryCache } from "../model/query-cache.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { textMapAt } from "../model/values.js";
import { isClusterKind } from "./kinds.js";
import { dataOf, dataSubject, type Data } from "./secrets.js";

export interface ClusterObject extends Manifest {
  readonly subject: Subject;
  readonly provenance: Provenance;
  /** The same object in both trees, if its file and its deployment are unchanged. */
  readonly manifest: Manifest;
}

/** The keys under which an object is found. They may depend on nothing but the object. */
export type Index = (object: ClusterObject) => readonly string[];

/** What Kubernetes' own objects do not tell. */
export interface ClusterOptions {
  /** The objects that an operator makes for each of its own. */
  readonly makes: Index;
  /** Those of the base: a pull request cannot make `example.com` inside by adding a namespace `com`. */
  readonly namespaces: ReadonlySet<string>;
  readonly isTrustedHost: (host: string) => boolean;
}

/** One environment on one side. Every look-up is recorded in `queries`. */
export interface Cluster extends ClusterOptions {
  readonly objects: Pick<ReadonlyMap<Subject, ClusterObject>, "get" | "has">;
  /** The same objects. Reading these is not recorded, so no query may. */
  readonly all: ReadonlyMap<Subject, ClusterObject>;
  readonly queries: QueryCache;
  readonly find: (index: Index, key: string) => readonly ClusterObject[];
  /** Of the kind's usual API group, unless `group:` stands before it. */
  readonly ofKind: (kind: string) => readonly ClusterObject[];
}

export interface ClusterData extends Data {
  readonly subject: Subject;
  readonly makers: readonly ClusterObject[];
}

export const NO_KEYS: readonly never[] = [];

const BY_SUBJECT: Index = ({ subject }) => [subject];
const BY_KIND: Index = ({ subject }) => [subject.slice(0, subject.indexOf("/"))];
const BY_DATA: Index = (object) => {
  const made = isClusterKind(object) ? dataSubject(object) : undefined;
  return made === undefined ? NO_KEYS : [made];
};

export function clusterObject(manifest: Manifest, subject: Subject, provenance: Provenance): ClusterObject {
  // Field by field, since a spread here is most of the time that indexing takes.
  const { group, version, kind, name, namespace, body, origin, duplicateKeys, substituted, written } =
    manifest;
  return {
    group,
    version,
    kind,
    name,
    namespace,
    body,
    origin,
    duplicateKeys,
    substituted,
    written,
    subject,
    provenance,
    manifest,
  };
}

function build(index: Index, objects: Iterable<ClusterObject>): Map<string, ClusterObject[]> {
  const found = new Map<string, ClusterObject[]>();
  for (const object of objects) {
    for (const key of index(object)) {
      const known = found.get(key);
      if (!known) found.set(key, [object]);
      else if (known.at(-1) !== object) known.push(object);
    }
  }
  return found;
}

/** Of two objects with one subject, the later wins. */
export function indexCluster(listed: readonly ClusterObject[], options: ClusterOptions): Cluster {
  const all = new Map<Subject, ClusterObject>();
  for (const object of listed) all.set(object.subject, object);
  const queries = new QueryCache();
  const built = memoize((index: Index) => build(index, all.values()));
  function get(subject: Subject): ClusterObject | undefined {
    queries.read(BY_SUBJECT, subject);
    return all.get(subject);
  }
  function find(index: Index, key: string): readonly ClusterObject[] {
    queries.read(index, key);
    return built(index).get(key) ?? NO_KEYS;
  }
  const objects = { get, has: (subject: Subject) => get(subject) !== undefined };
  return { ...options, all, queries, objects, find, ofKind: (kind) => find(BY_KIND, kind) };
}

const dataMadeBy = query((cluster: Cluster, subject): ClusterData | undefined => {
  const makers = cluster.find(BY_DATA, subject);
  const last = makers.at(-1);
  if (!last) return undefined;
  const data = dataOf(last);
  // The chart's text is not in our catalogue, only its keys.
  const isCatalogued = last.provenance === "chart" || last.provenance === "assumed";
  return {
    subject,
    makers,
    keys: makers.length === 1 ? data.keys : undefined,
    values: isCatalogued ? new Map() : data.values,
  };
});

/** A Secret or ConfigMap, whichever kind of object makes it. */
export function dataNamed(cluster: Cluster, subject: Subject): ClusterData | undefined {
  return cluster.find(BY_DATA, subject).length > 0 ? dataMadeBy(cluster, subject) : undefined;
}

/** The objects that are, or make, the subject. */
export function providersOf(cluster: Cluster, subject: Subject): readonly ClusterObject[] {
  if (subject.startsWith("Secret/")) return cluster.find(BY_DATA, subject);
  const object = cluster.objects.get(subject);
  return object ? [object] : cluster.find(cluster.makes, subject);
}

export function providerOf(cluster: Cluster, subject: Subject): ClusterObject | undefined {
  return providersOf(cluster, subject)[0];
}

export function namespaceObject(cluster: Cluster, name: string): ClusterObject | undefined {
  return cluster.objects.get(subjectOf({ kind: "Namespace", namespace: "", name }));
}

export function namespaceLabels(cluster: Cluster, name: string): Labels {
  return {
    ...textMapAt(namespaceObject(cluster, name)?.body, "metadata", "labels"),
    [NAMESPACE_NAME_LABEL]: name,
  };
}
