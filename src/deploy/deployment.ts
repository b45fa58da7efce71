import type { Manifest, TypeName } from "../manifests/manifest.js";
import type { Place, Problem } from "../model/problem.js";
import type { Fields } from "../model/values.js";

/** Tells this stage which objects matter, so that it need not know kagent. */
export interface Interest {
  /** An object that is reviewed. */
  isOurs(type: TypeName): boolean;
  /** Ours, or one that can alter what ours do. */
  matters(type: TypeName): boolean;
  /** For text that cannot be parsed. */
  mayHoldOurs(text: string): boolean;
}

/** Helm values, and where they are written. */
export interface ValuesSource {
  readonly values: Fields;
  readonly at: Place;
}

/** An installation of a chart that is not in the repository. */
export interface ChartRelease {
  readonly name: string;
  readonly namespace: string;
  /** As written: it may be a range, or empty. */
  readonly version: string;
  readonly versionAt: Place;
  /** Weakest first. */
  readonly values: readonly ValuesSource[];
}

/** Objects that land in one cluster together. */
export interface Environment {
  readonly name: string;
  readonly objects: readonly Manifest[];
  readonly release?: ChartRelease;
  readonly problems: readonly Problem[];
}

/** What one tree deploys. */
export interface Deployment {
  readonly environments: readonly Environment[];
  /** Every namespace that the tree names. */
  readonly namespaces: ReadonlySet<string>;
}
