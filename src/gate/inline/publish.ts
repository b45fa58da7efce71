import type { RepositoryApi } from "../../github/client.js";
import {
  deleteThread,
  editThread,
  listHunks,
  listOurThreads,
  postReview,
  type Draft,
  type Hunk,
  type LineRange,
  type Thread,
} from "../../github/inline.js";
import type { PullRequest } from "../../github/pulls.js";
import type { Review } from "../../model/review.js";
import type { Places } from "../places.js";
import { ownRange, suggestionRange } from "./anchors.js";
import { bodyOf, outdated, remarkIdIn, remarksOf, suggestionKey, type Remark } from "./remarks.js";

const MOST_COMMENTS = 10;
const REVIEW_BODY = "Errors and high risks, on their lines. The kagent-review comment has the whole review.";

/** Brings our comments on lines up to date. What has no line in the diff is left to the annotations. */
export async function publishInline(
  api: RepositoryApi,
  pull: PullRequest,
  review: Review,
  places: Places,
  { mayHaveEarlier, isApproved }: { readonly mayHaveEarlier: boolean; readonly isApproved: boolean },
): Promise<void> {
  // Once it is approved there is nothing to suggest, so only a new comment needs GitHub's diff.
  const remarks = remarksOf(review).map((each) => (isApproved ? { ...each, suggestion: undefined } : each));
  if (remarks.length === 0 && !mayHaveEarlier) return;
  const threads = (await listOurThreads(api, pull.number)).filter(({ body }) => remarkIdIn(body));
  const said = new Set(threads.map(({ body }) => remarkIdIn(body)));
  const needsDiff = remarks.some(({ id, suggestion }) => suggestion !== undefined || !said.has(id));
  const files = needsDiff ? await listHunks(api, pull.number) : undefined;
  const hunksFor = ({ location }: Remark): Hunk[] => files?.get(location.path) ?? [];

  // A suggestion that several remarks share goes in the first comment that can hold it.
  const offered = new Set<string>();
  function claim(remark: Remark, thread?: Thread): LineRange | undefined {
    const range = suggestionRange(remark, hunksFor(remark), places);
    if (!range || (thread && !isOn(thread, range)) || offered.has(suggestionKey(remark))) return undefined;
    offered.add(suggestionKey(remark));
    return range;
  }
  function draftOf(remark: Remark): Draft | undefined {
    const suggested = claim(remark);
    const range = suggested ?? ownRange(remark, hunksFor(remark), places);
    return range && { ...range, body: bodyOf(remark, suggested && remark.suggestion) };
  }

  const unsaid = new Map(remarks.map((remark) => [remark.id, remark]));
  for (const thread of threads) {
    const remark = unsaid.get(remarkIdIn(thread.body) ?? "");
    if (remark) {
      unsaid.delete(remark.id);
      await editThread(api, thread, bodyOf(remark, claim(remark, thread) && remark.suggestion));
    } else if (thread.answered) await editThread(api, thread, outdated(thread.body));
    else await deleteThread(api, thread);
  }

  const room = Math.max(MOST_COMMENTS - (remarks.length - unsaid.size), 0);
  const drafts = [...unsaid.values()].flatMap((remark) => draftOf(remark) ?? []).slice(0, room);
  if (drafts.length > 0) await postReview(api, pull, REVIEW_BODY, drafts);
}

/** A comment cannot move, so it loses its suggestion when that belongs on other lines. */
function isOn(thread: Thread, { path, startLine, endLine }: LineRange): boolean {
  return path === thread.path && startLine === thread.startLine && endLine === thread.endLine;
}
