import { newCache } from "../review/cache.js";
import { changedMirrorKeys, readMirrorPolicy } from "../gate/organisation/trees.js";
import { explainMirror, mapMirrorLines, reviewMirror } from "../gate/review-mirror.js";
import type {
  ChangedKeys,
  ChangeRequest,
  LineMaps,
  LineRequest,
  MirrorCommit,
  PolicySummary,
  ReviewRequest,
} from "../gate/reviewer.js";
import { InputError } from "../model/errors.js";
import type { Review } from "../model/review.js";

/** An error's class does not cross threads, so one that is fit to show comes back as a value. */
export type Reply<Value> = { readonly value: Value } | { readonly refusal: string };

const cache = newCache();

function reply<Value>(work: () => Value): Reply<Value> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

export function review(request: ReviewRequest): Reply<Review> {
  return reply(() => reviewMirror(request, cache));
}

export function explain(request: Parameters<typeof explainMirror>[0]): Reply<string> {
  return reply(() => explainMirror(request, cache));
}

export function readPolicy(request: MirrorCommit): Reply<PolicySummary> {
  return reply(() => readMirrorPolicy(request, cache));
}

export function changedKeys(request: ChangeRequest): Reply<ChangedKeys> {
  return reply(() => changedMirrorKeys(request, cache));
}

export function mapLines(request: LineRequest): Reply<LineMaps> {
  return reply(() => mapMirrorLines(request, cache));
}
