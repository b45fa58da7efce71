import { InputError } from "../model/errors.js";
import type { ReplayedCommit } from "../model/replay.js";
import { redact } from "../model/secrets.js";
import { leadSentence } from "../report/headline.js";
import { REPLAY_RENDERERS } from "../report/replay.js";
import { replay, totalsOf, type Replayed } from "../queries/replay.js";
import { firstParentHistory } from "../tree/history.js";
import { openRepository } from "../tree/local-repository.js";
import type { ListOptions } from "./output.js";

export interface ReplayOptions extends ListOptions {
  readonly last: number;
}

export async function replayCommand({ repo = ".", last, format }: ReplayOptions): Promise<void> {
  const repository = openRepository(repo);
  const history = firstParentHistory(repository, last);
  if (history.every(({ cutOff }) => cutOff))
    throw new InputError("This shallow clone has no commit with its parent. Run `git fetch --unshallow`.");
  const renderer = REPLAY_RENDERERS[format];
  const commits: ReplayedCommit[] = [];
  await print(renderer.start);
  for (const replayed of replay(repository, history)) {
    const commit = summarised(replayed);
    commits.push(commit);
    if (!(await print(renderer.line(commit)))) return;
  }
  await print(renderer.end(totalsOf(commits), commits));
}

function summarised(replayed: Replayed): ReplayedCommit {
  const { id, date, author } = replayed.commit;
  const commit = { commit: id, date: date.toISOString(), author: redact(author) };
  if ("reason" in replayed)
    return { ...commit, verdict: replayed.verdict, risk: null, summary: redact(replayed.reason) };
  const { review } = replayed;
  return { ...commit, verdict: review.verdict, risk: review.risk, summary: leadSentence(review) };
}

/** False once the reader has gone, so that `replay | head` does not review the rest. */
function print(text: string): Promise<boolean> {
  return new Promise((resolve) => {
    process.stdout.write(text, (error) => {
      resolve(!error);
    });
  });
}
