import { clusterObject, indexCluster, NO_KEYS, type ClusterObject, type Index } from "../cluster/cluster.js";
import type { ChartRelease, Environment } from "../deploy/deployment.js";
import { mergeValues } from "../deploy/values.js";
import { memoize, memoizeWeakly } from "../model/collections.js";
import type { Provenance } from "../model/inventory.js";
import type { Manifest } from "../model/manifest.js";
import type { Problem } from "../model/problem.js";
import { subjectOf, type Subject } from "../model/subject.js";
import { valueAt } from "../model/values.js";
import type { Settings } from "../settings/settings.js";
import { install } from "./chart/install.js";
import { installationsOf } from "./chart/installation.js";
import { matchersOf, readObject, type EnvironmentModel } from "./environment-model.js";
import { isReadable, subjectOfManifest } from "./kinds.js";
import type { ListFinder } from "./tool-lists.js";
import type { Spec } from "./v0/read/read.js";
import { V1_GROUP } from "./v1/kinds.js";

/** With none of these a manifest cannot stand alone, so it is meant to be laid over the chart's object. */
const ESSENTIALS = [
  ["byo"],
  ["declarative", "systemMessage"],
  ["declarative", "systemMessageFrom"],
  ["url"],
  ["model"],
];

function laidOver(own: Manifest, under: Manifest | undefined): Manifest {
  const partial =
    under && isReadable(own) && ESSENTIALS.every((keys) => valueAt(own.body, "spec", ...keys) === undefined);
  return partial
    ? { ...own, body: mergeValues(under.body, { ...own.body, spec: own.body.spec ?? {} }) }
    : own;
}

/** kmcp makes a Service for each MCPServer. */
const makes: Index = ({ subject, namespace, name }) =>
  subject.startsWith("MCPServer/") ? [subjectOf({ kind: "Service", namespace, name })] : NO_KEYS;

/** The very same object on both sides and in later reviews, so that telling what changed is quick. */
const asWritten = memoizeWeakly((manifest: Manifest) =>
  clusterObject(manifest, subjectOfManifest(manifest), "manifest"),
);

function bySubject(manifests: readonly Manifest[]): Map<Subject, Manifest> {
  return new Map(manifests.map((manifest) => [subjectOfManifest(manifest), manifest]));
}

export interface Assembled {
  readonly model: EnvironmentModel;
  /** Found while it was put together. */
  readonly problems: readonly Problem[];
}

/** Makes the model of each environment. A manifest beats saved `kubectl` output, and that beats an assumed chart. */
export function assembler(
  settings: Settings,
  saved: readonly Manifest[],
  namespaces: ReadonlySet<string>,
): (environment: Environment, findList?: ListFinder) => Assembled {
  const [matchers, snapshot] = [matchersOf(settings), bySubject(saved)];
  const savedObjects = [...snapshot].map(([subject, manifest]) =>
    clusterObject(manifest, subject, "snapshot"),
  );
  const installed = memoize((release: ChartRelease | undefined) =>
    memoize((other: ChartRelease | undefined) =>
      memoize((hasV1Objects: boolean) => {
        const installation = install([release ?? [], other ?? []].flat(), hasV1Objects, settings);
        const charts = installationsOf(installation).map((each) => ({
          ...each,
          chart: bySubject(each.objects),
        }));
        return { installation, charts };
      }),
    ),
  );
  return (environment, findList) => {
    const { objects, context, release, otherRelease, isLayer } = environment;
    const hasV1Objects = [objects, context].some((each) => each.some(({ group }) => group === V1_GROUP));
    const { installation, charts } = installed(release)(otherRelease)(hasV1Objects);
    const [assumed, real] = [charts.filter((each) => each.assumed), charts.filter((each) => !each.assumed)];
    const as = (provenance: Provenance, manifests: readonly Manifest[]): ClusterObject[] =>
      manifests.map((manifest) => {
        const object = asWritten(manifest);
        const whole = laidOver(manifest, charts[0]?.chart.get(object.subject));
        const isAsWritten = whole === manifest && provenance === object.provenance;
        return isAsWritten ? object : clusterObject(whole, object.subject, provenance);
      });
    // Both generations make some of the same Services. Those of 0.x come last, and win.
    const ofCharts = (provenance: Provenance, some: typeof charts): ClusterObject[] =>
      some
        .toReversed()
        .flatMap(({ chart }) =>
          [...chart].map(([subject, manifest]) => clusterObject(manifest, subject, provenance)),
        );
    const cluster = indexCluster(
      ofCharts("assumed", assumed).concat(
        savedObjects,
        ofCharts(isLayer ? "neighbour" : "chart", real),
        as(
          isLayer ? "neighbour" : "manifest",
          real.flatMap((each) => each.extraObjects),
        ),
        as("neighbour", context),
        as("manifest", objects),
      ),
      { makes, namespaces, isTrustedHost: matchers.isTrustedHost },
    );
    const spec = (subject: Subject): Spec | undefined => readObject(cluster, subject)?.spec;
    return {
      model: { ...cluster, ...matchers, installation, snapshot, findList, spec },
      problems: [...environment.problems, ...(isLayer ? [] : real.flatMap((each) => each.problems))],
    };
  };
}
