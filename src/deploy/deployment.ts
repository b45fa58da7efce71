import type { FileStatus } from "../model/file-status.js";
import type { ApplyMode, Manifest, TypeName } from "../model/manifest.js";
import type { Place, Problem } from "../model/problem.js";
import type { Risk } from "../model/risk.js";
import type { Subject } from "../model/subject.js";
import type { Fields } from "../model/values.js";

/** How one object finds another. A `word` is any short text, which may or may not be a name. */
export interface Key {
  readonly type: "name" | "word" | "maker" | "label" | "aggregate" | "host" | "namespace";
  readonly name: string;
}

/** Tells this stage which objects matter, so that it need not know kagent. */
export interface ReviewedKinds {
  /** An object that is reviewed. */
  readonly isOurs: (type: TypeName) => boolean;
  /** Ours, or one that can alter what ours do. */
  readonly matters: (type: TypeName) => boolean;
  /** What an object may depend on. It errs towards more. */
  readonly needsOf: (object: Manifest) => readonly Key[];
  /** The same for the values of the wanted chart. */
  readonly needsOfValues: (values: unknown) => readonly Key[];
  /** The needs that an object may meet. */
  readonly offersOf: (object: Manifest) => readonly Key[] | "always";
  /** For text that cannot be parsed. */
  readonly mayHoldOurs: (text: string) => boolean;
  readonly ourKinds: readonly string[];
  readonly subjectOf: (object: Manifest) => Subject;
  /** The remote chart whose releases are wanted. */
  readonly chartName: string;
  /** Where its makers publish it, as a `ChartAddress` spells that. */
  readonly chartRepository: string;
  /** Releases of that chart serve different objects, and so can share a cluster, if this differs. */
  readonly generationOf: (release: ChartRelease) => number;
  /** What a chart's templates are told that the cluster serves. */
  readonly apiVersions: readonly string[];
}

/** Helm values, and where they are written. */
export interface ValuesSource {
  readonly values: Fields;
  readonly at: Place;
}

/** An installation of the wanted chart, which is not in the repository. */
export interface ChartRelease {
  readonly name: string;
  readonly namespace: string;
  /** As written: it may be a range, or empty. */
  readonly version: string;
  readonly versionAt: Place;
  /** Weakest first. */
  readonly values: readonly ValuesSource[];
  /** The dotted paths that a source out of our sight may set. An empty one stands for all. */
  readonly unseenValues?: readonly string[];
  /** Nothing in the repository gives the namespace, so it is that of the settings. */
  readonly isNamespaceAssumed?: boolean;
  /** Nothing in the repository installs it, and whoever does may add values. */
  readonly isInstallerUnseen?: boolean;
  /** The keys of an umbrella chart's values that spell a path into this chart's, and so never reach it. */
  readonly dottedKeys?: readonly Place[];
  readonly applyMode?: ApplyMode;
  /** The installer's patches, each as the fields of a kustomization. */
  readonly postRenderers?: readonly ValuesSource[];
  /** Applies the installer's patches to the chart's objects. */
  readonly postRender?: (objects: readonly Manifest[]) => {
    objects: readonly Manifest[];
    problems: readonly Problem[];
  };
}

/**
 * Objects that land in one cluster together. Second copies of a subject, and manifests that nothing
 * deploys, each form a layer: an environment of their own that sees the rest as `context`.
 */
export interface Environment {
  /** Pairs it with the other side's. Layers share the name of their environment. */
  readonly id: string;
  readonly name: string;
  /** With linked repositories: what the reviewed one would call it if it stood alone. */
  readonly ownName?: string;
  readonly objects: readonly Manifest[];
  readonly context: readonly Manifest[];
  readonly release?: ChartRelease;
  /** One of another generation, beside it. */
  readonly otherRelease?: ChartRelease;
  readonly problems: readonly Problem[];
  readonly isLayer?: boolean;
  /** For what nothing deploys. Its errors are warnings, and its changes are rated no higher than this. */
  readonly unreachedCeiling?: Risk;
  /** The duplicate by which this change brings the environment into being. */
  readonly createdAt?: Place;
}

/** What one tree deploys. Both sides of a review have the same environments, in the same order. */
export interface Deployment {
  readonly environments: readonly Environment[];
  /** What belongs to no one environment. */
  readonly problems: readonly Problem[];
  /** Every namespace that the tree names. */
  readonly namespaces: () => ReadonlySet<string>;
  /** Why each file that holds objects of ours is, or is not, deployed. */
  readonly explain: () => FileStatus[];
}
