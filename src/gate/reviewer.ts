import type { Review } from "../model/review.js";

/** Plain data, so that it can cross to another thread. */
export interface ReviewRequest {
  readonly mirrorDirectory: string;
  readonly baseTreeId: string;
  readonly mergedTreeId: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

export type Reviewer = (request: ReviewRequest) => Promise<Review>;

/** Markdown on the agent or rule of that name. */
export type Explainer = (request: ReviewRequest & { readonly topic: string }) => Promise<string>;

export interface Engine {
  readonly review: Reviewer;
  readonly explain: Explainer;
}
