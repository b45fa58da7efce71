import { newCache, type Cache } from "../review/cache.js";
import { MAX_REPORT_BYTES } from "../github/comments.js";
import { InputError } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import type { Review } from "../model/review.js";
import { agentsMarkdown } from "../report/agents.js";
import { ruleMarkdown } from "../report/rules.js";
import { listAgents } from "../queries/agents.js";
import { review, reviewIfUnrelated } from "../review/review.js";
import { rulesInForce } from "../queries/rules.js";
import { holdsPolicy, type Organisation } from "../settings/organisation.js";
import { rememberingBlobs } from "../tree/blob-cache.js";
import { gitTree } from "../tree/git-tree.js";
import { lineMap } from "../tree/line-map.js";
import { mirrorRepository } from "../tree/mirror.js";
import type { Tree } from "../tree/tree.js";
import { changedMirrorKeys, openOrganisation, readMirrorPolicy } from "./organisation/trees.js";
import type { Engine, LineMaps, LineRequest, ReviewRequest } from "./reviewer.js";

// The engine, run on the calling thread over trees of a mirror.

const MAX_REPLY_BYTES = MAX_REPORT_BYTES - 100;

function openTree(directory: string, id: string, { trees, blobs }: Cache, similar?: Tree): Tree {
  const key = `${id} ${directory}`;
  const tree = trees.get(key) ?? rememberingBlobs(gitTree(mirrorRepository(directory), id, similar), blobs);
  trees.set(key, tree);
  return tree;
}

function treesOf(
  { mirrorDirectory, baseTreeId, mergedTreeId, time }: ReviewRequest,
  cache: Cache,
): { base: Tree; head: Tree; now: Date } {
  const base = openTree(mirrorDirectory, baseTreeId, cache);
  return { base, head: openTree(mirrorDirectory, mergedTreeId, cache, base), now: new Date(time) };
}

function withoutPrivateLinks(organisation: Organisation): Organisation {
  return { ...organisation, linked: organisation.linked?.filter((other) => !other.private) };
}

/** A refusal may quote any file that was read. One that comes without the private repositories too is safe to show. */
function discreetly<Result>(
  organisation: Organisation,
  work: (organisation: Organisation) => Result,
): Result {
  try {
    return work(organisation);
  } catch (error) {
    const { policy, linked = [] } = organisation;
    if (!(error instanceof InputError) || ![policy, ...linked].some((other) => other?.private)) throw error;
    work({ ...withoutPrivateLinks(organisation), policy: policy?.private ? undefined : policy });
    throw new InputError(
      "The cause lies in a repository that not every reader here can see. Those who can will get it from `kagent-review diff`, with `--policy` and `--with`.",
    );
  }
}

export function reviewMirror(request: ReviewRequest, cache: Cache): Review {
  return discreetly(openOrganisation(request.organisation, cache), (organisation) => {
    const input = { ...treesOf(request, cache), ...organisation, cache };
    // Such a pull request gets no comment, so nobody would read what is already wrong on the base.
    const unrelated = reviewIfUnrelated(input);
    if (!unrelated && request.unrelatedOnly) throw new InputError("The change may affect agents.");
    return unrelated ?? review(input);
  });
}

export function mapMirrorLines({ headTreeId, paths, ...request }: LineRequest, cache: Cache): LineMaps {
  if (paths.length === 0) return { mergedToHead: new Map(), mergedToBase: new Map(), baseToHead: new Map() };
  const { base, head: merged } = treesOf(request, cache);
  // Unless the base has moved on, this is the merged tree, which is already open.
  const head = openTree(request.mirrorDirectory, headTreeId, cache);
  return {
    mergedToHead: lineMap(merged, head, paths),
    mergedToBase: lineMap(merged, base, paths),
    baseToHead: lineMap(base, head, paths),
  };
}

/** A rule wins over an agent of the same name, which can still be had as `namespace/name`. */
export function explainMirror(
  { topic, ...request }: ReviewRequest & { readonly topic: string },
  cache: Cache,
): string {
  // A list of what an agent can do has no form that gives only counts.
  const organisation = withoutPrivateLinks(openOrganisation(request.organisation, cache));
  return discreetly(organisation, (around) => explainIn(treesOf(request, cache), around, topic));
}

function explainIn(
  { base, head, now }: ReturnType<typeof treesOf>,
  organisation: Organisation,
  topic: string,
): string {
  const hidesPolicy = organisation.policy?.private === true && !holdsPolicy(organisation);
  const rules = rulesInForce(base, now, organisation).filter(
    ({ path }) => !hidesPolicy || path === undefined || base.entries.has(path),
  );
  const rule = rules.findLast(({ id }) => id === topic);
  if (rule) return ruleMarkdown(rule, false);
  try {
    return agentsMarkdown(
      listAgents({ ...organisation, tree: head, base, name: topic, now }),
      MAX_REPLY_BYTES,
    );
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

export function engineInThisThread(): Engine {
  const cache = newCache();
  const promised =
    <Request, Result>(work: (request: Request, cache: Cache) => Result) =>
    (request: Request): Promise<Result> =>
      Promise.resolve().then(() => work(request, cache));
  return {
    review: promised(reviewMirror),
    explain: promised(explainMirror),
    mapLines: promised(mapMirrorLines),
    readPolicy: promised(readMirrorPolicy),
    changedKeys: promised(changedMirrorKeys),
  };
}
