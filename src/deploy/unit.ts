import type { Manifest } from "../model/manifest.js";
import type { Place } from "../model/problem.js";
import type { Builder } from "./builder.js";
import type { Built } from "./built.js";
import type { ChartRelease } from "./deployment.js";

/** What one Flux or Argo CD source yields. */
export interface Source extends Built {
  /** Tells it from the deployer's other sources. */
  readonly key: string;
  /** Undefined when it is not in the tree. */
  readonly path?: string;
  /** The root of the linked repository, or the reviewed one, that its URL names. */
  readonly root?: string;
  /** The same for the sources that lend it files. */
  readonly lentBy?: readonly string[];
  /** Argo CD's destination or Flux's `kubeConfig`, where that is another cluster. */
  readonly destination?: string;
  /** Whether an object that leaves git is deleted, and whether one is when its deployer goes. */
  readonly prunes: boolean;
  readonly cascades: boolean;
  /** All that decides its content and that we cannot look into, such as a URL and a revision. */
  readonly pin: unknown;
  readonly pinAt: Place;
  /** The part of `pin` that is values or variables. */
  readonly unreadValues?: unknown;
  /** For the official chart, what `pin` is while its source object cannot be found. */
  readonly pinWithoutSource?: unknown;
  /** Its source brings in other repositories' files. */
  readonly hasIncludes?: boolean;
}

/** An object that a Flux object names, and where that stands. */
export interface Query {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly cluster: string | undefined;
  readonly home: string;
}

export interface Lookup extends Query {
  readonly found: Manifest | undefined;
  /** It was found on the way down to the one who asks. */
  readonly isCertain: boolean;
}

/** One thing that is deployed as a whole: a source, or a kustomization, chart or file that stands alone. */
export interface Unit extends Built, Partial<Omit<Source, keyof Built>> {
  /** The same on both sides. */
  readonly id: string;
  /** The folder that says where it belongs: its own, or that of the first deployer above it. */
  readonly home: string;
  readonly cluster?: string;
  readonly deployer?: Manifest;
  /** Another deployer applies its deployer. */
  readonly isApplied?: boolean;
  readonly lookups?: readonly Lookup[];
  /** The kustomization of its folder, if that does not list it. */
  readonly leftOutBy?: string;
  /** Samples, and copies of a release that Flux or Argo CD deploy. They are not among its `releases`. */
  readonly staleReleases?: readonly ChartRelease[];
}

/** What a deployer can ask of its surroundings. */
export interface Scope {
  readonly builder: Builder;
  /** An object in the deployer's cluster. */
  find(kind: string, namespace: string, name: string): Manifest | undefined;
  /** The root of the repository that the deployer is written in. */
  readonly root: string;
  /**
   * The folder that a source's path means. `repository` is its URL or its Flux source's name, and `root` that of the
   * repository which it is known to name.
   */
  localFolder(path: string, repository: string, root?: string): string | undefined;
}
