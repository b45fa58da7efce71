import type { Manifest } from "../manifests/manifest.js";
import { groupBy, lazy } from "../model/collections.js";
import { partsOf, subjectOf, type Subject } from "../model/subject.js";
import { textMapAt } from "../model/values.js";
import { EVERYTHING, QueryCache } from "../model/query-cache.js";
import type { Installation } from "./v0/chart/installation.js";
import { CLUSTER_WIDE_KINDS, SECRET_MAKERS } from "./kinds.js";
import { readSpec, type Spec } from "./v0/read/read.js";
import { dataOf, type Data } from "../cluster/secrets.js";
import type { Labels } from "../cluster/selectors.js";

/** `manifest` and `chart` objects are under review. The others only serve references. */
export type Provenance = "manifest" | "chart" | "assumed" | "snapshot" | "neighbour";

export interface ClusterObject extends Manifest {
  readonly subject: Subject;
  readonly provenance: Provenance;
  /** The same object in both trees, if its file and its deployment are unchanged. */
  readonly manifest: Manifest;
}

export interface ClusterData extends Data {
  readonly makers: readonly ClusterObject[];
}

/** One environment on one side, indexed for resolving references. Lookups report to `queries`. */
export interface Cluster {
  readonly objects: Pick<ReadonlyMap<Subject, ClusterObject>, "get" | "has" | "keys" | "values">;
  /** The same objects, for comparing clusters. Reading these is not recorded. */
  readonly all: ReadonlyMap<Subject, ClusterObject>;
  /** Whatever is remembered about the cluster goes through this, so that another side can inherit it. */
  readonly queries: QueryCache;
  readonly installation: Installation;
  /** Saved `kubectl` output, including what a manifest hides. */
  readonly snapshot: ReadonlyMap<Subject, Manifest>;
  ofKind(kind: string): readonly ClusterObject[];
  spec(subject: Subject): Spec | undefined;
  /** A Secret or ConfigMap, whichever kind of object makes it. */
  data(subject: Subject): ClusterData | undefined;
}

export function subjectOfManifest({ kind, namespace, name }: Manifest): Subject {
  return subjectOf({ kind, namespace: CLUSTER_WIDE_KINDS.includes(kind) ? "" : namespace, name });
}

export function clusterObject(manifest: Manifest, provenance: Provenance): ClusterObject {
  // Field by field, since a spread here is most of the time that staging takes.
  const { group, version, kind, name, namespace, body, origin, duplicateKeys, substituted, written } =
    manifest;
  const subject = subjectOfManifest(manifest);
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

export function isUnderReview(object: ClusterObject | undefined): object is ClusterObject {
  return object?.provenance === "manifest" || object?.provenance === "chart";
}

export function kindInput(kind: string): string {
  return `all of kind ${kind}`;
}

/** Of two objects with one subject, the later wins. */
export function indexCluster(listed: readonly ClusterObject[], installation: Installation): Cluster {
  const all = new Map<Subject, ClusterObject>();
  for (const object of listed) all.set(object.subject, object);
  const saved = listed.filter(({ provenance }) => provenance === "snapshot");
  const byKind = lazy(() => groupBy(all.values(), ({ kind }) => kind));
  const data = lazy(() =>
    indexData(["ConfigMap", ...SECRET_MAKERS.keys()].flatMap((kind) => byKind().get(kind) ?? [])),
  );
  const queries = new QueryCache();
  function recorded<Value>(input: string, value: Value): Value {
    queries.read(input);
    return value;
  }
  const objects: Cluster["objects"] = {
    get: (subject) => recorded(subject, all.get(subject)),
    has: (subject) => recorded(subject, all.has(subject)),
    keys: () => recorded(EVERYTHING, all.keys()),
    values: () => recorded(EVERYTHING, all.values()),
  };
  return {
    objects,
    all,
    queries,
    installation,
    snapshot: new Map(saved.map((object) => [object.subject, object])),
    ofKind: (kind) => recorded(kindInput(kind), byKind().get(kind) ?? []),
    spec: queries.memoize("spec", (subject) => {
      const object = objects.get(subject);
      return object && readSpec(object);
    }),
    data: (subject) => recorded(subject, data().get(subject)),
  };
}

function indexData(objects: readonly ClusterObject[]): Map<Subject, ClusterData> {
  const index = new Map<Subject, ClusterData>();
  for (const maker of objects) {
    const data = dataOf(maker);
    if (!data) continue;
    const other = index.get(data.subject);
    // The chart's text is not in our catalogue, only its keys.
    const values =
      maker.provenance === "chart" || maker.provenance === "assumed"
        ? new Map<string, string>()
        : data.values;
    if (!other) index.set(data.subject, { ...data, values, makers: [maker] });
    else index.set(data.subject, { subject: data.subject, values, makers: [...other.makers, maker] });
  }
  return index;
}

/** The object that is, or makes, the subject. kmcp makes a Service for each MCPServer. */
export function providerOf(cluster: Cluster, subject: Subject): ClusterObject | undefined {
  const parts = partsOf(subject);
  if (parts.kind === "Secret") return cluster.data(subject)?.makers[0];
  const made =
    parts.kind === "Service" ? cluster.objects.get(subjectOf({ ...parts, kind: "MCPServer" })) : undefined;
  return cluster.objects.get(subject) ?? made;
}

export const NAMESPACE_NAME_LABEL = "kubernetes.io/metadata.name";

export function namespaceObject(cluster: Cluster, name: string): ClusterObject | undefined {
  return cluster.objects.get(subjectOf({ kind: "Namespace", namespace: "", name }));
}

export function namespaceLabels(cluster: Cluster, name: string): Labels {
  return {
    ...textMapAt(namespaceObject(cluster, name)?.body, "metadata", "labels"),
    [NAMESPACE_NAME_LABEL]: name,
  };
}
