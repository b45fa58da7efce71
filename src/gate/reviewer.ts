import type { Review } from "../model/review.js";
import type { OtherRepository } from "../settings/organisation.js";
import type { LineMap } from "../tree/line-map.js";

export interface MirrorCommit {
  readonly mirrorDirectory: string;
  readonly commit: string;
}

export type MirroredRepository = Omit<OtherRepository, "tree"> & { readonly at?: MirrorCommit };

/** An `Organisation` whose trees are yet to be opened. */
export interface MirroredOrganisation {
  readonly repository: string;
  readonly policy: MirroredRepository;
  readonly linked: readonly MirroredRepository[];
}

export interface PolicySummary {
  /** Differs once `policy.yml` or a rule does. */
  readonly filesId: string;
  readonly together: string[][];
}

/** What a linked repository has changed since the commit `before`. */
export type ChangeRequest = MirrorCommit & { readonly name: string; readonly before: string };
export type ChangedKeys = readonly string[] | "everything";

/** Plain data, so that it can cross to another thread. */
export interface ReviewRequest {
  readonly mirrorDirectory: string;
  /** Here and below, a commit's id may stand for its tree. */
  readonly baseTreeId: string;
  readonly mergedTreeId: string;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly organisation?: MirroredOrganisation;
  /** Refuse a change that may affect agents, where a review of it would take too long. */
  readonly unrelatedOnly?: boolean;
}

export interface LineRequest extends ReviewRequest {
  readonly headTreeId: string;
  readonly paths: readonly string[];
}

export type LineMaps = Readonly<Record<"mergedToHead" | "mergedToBase" | "baseToHead", LineMap>>;

export type Reviewer = (request: ReviewRequest) => Promise<Review>;

/** Markdown on the agent or rule of that name. */
export type Explainer = (request: ReviewRequest & { readonly topic: string }) => Promise<string>;

/** All the work that grows with a repository, so that the App can keep it off its main thread. */
export interface Engine {
  readonly review: Reviewer;
  readonly explain: Explainer;
  readonly mapLines: (request: LineRequest) => Promise<LineMaps>;
  readonly readPolicy: (request: MirrorCommit) => Promise<PolicySummary>;
  readonly changedKeys: (request: ChangeRequest) => Promise<ChangedKeys>;
}
