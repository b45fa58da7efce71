import { newCache, type Cache } from "../deploy/cache.js";
import { MAX_REPORT_BYTES } from "../github/comments.js";
import { InputError } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import type { Review } from "../model/review.js";
import { agentsMarkdown } from "../report/agents.js";
import { ruleMarkdown } from "../report/rules.js";
import { listAgents } from "../review/agents.js";
import { review } from "../review/review.js";
import { rulesInForce } from "../review/rules.js";
import { gitTree } from "../tree/git-tree.js";
import { lineMap } from "../tree/line-map.js";
import { mirrorRepository } from "../tree/mirror.js";
import type { Tree } from "../tree/tree.js";
import type { Engine, LineMaps, LineRequest, ReviewRequest } from "./reviewer.js";

// The engine, run on the calling thread over trees of a mirror.

const MAX_REPLY_BYTES = MAX_REPORT_BYTES - 100;

function treesOf({ mirrorDirectory, baseTreeId, mergedTreeId, time }: ReviewRequest): {
  base: Tree;
  head: Tree;
  now: Date;
} {
  const mirror = mirrorRepository(mirrorDirectory);
  return { base: gitTree(mirror, baseTreeId), head: gitTree(mirror, mergedTreeId), now: new Date(time) };
}

export function reviewMirror(request: ReviewRequest, cache: Cache = newCache()): Review {
  return review({ ...treesOf(request), cache });
}

export function mapMirrorLines({ headTreeId, paths, ...request }: LineRequest): LineMaps {
  if (paths.length === 0) return { mergedToHead: new Map(), mergedToBase: new Map(), baseToHead: new Map() };
  const { base, head: merged } = treesOf(request);
  const head = gitTree(mirrorRepository(request.mirrorDirectory), headTreeId);
  return {
    mergedToHead: lineMap(merged, head, paths),
    mergedToBase: lineMap(merged, base, paths),
    baseToHead: lineMap(base, head, paths),
  };
}

/** A rule wins over an agent of the same name, which can still be had as `namespace/name`. */
export function explainMirror({ topic, ...request }: ReviewRequest & { readonly topic: string }): string {
  const { base, head, now } = treesOf(request);
  const rules = rulesInForce(base, now);
  const rule = rules.findLast(({ id }) => id === topic);
  if (rule) return ruleMarkdown(rule, false);
  try {
    return agentsMarkdown(listAgents({ tree: head, base, name: topic, now }), MAX_REPLY_BYTES);
  } catch (error) {
    const meant = nearest(
      topic,
      rules.map(({ id }) => id),
      3,
    );
    throw error instanceof InputError && meant
      ? new InputError(`There is no such agent or rule. Did you mean ${meant}?`)
      : error;
  }
}

export const IN_THIS_THREAD: Engine = {
  review: (request) => Promise.resolve(request).then(reviewMirror),
  explain: (request) => Promise.resolve(request).then(explainMirror),
  mapLines: (request) => Promise.resolve(request).then(mapMirrorLines),
};
