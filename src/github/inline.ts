import { textAt } from "../model/values.js";
import { statusOf, type RepositoryApi } from "./client.js";
import type { PullRequest } from "./pulls.js";
import { writeOnce } from "./write-once.js";

/** Lines of the head commit. */
export interface LineRange {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

export interface Draft extends LineRange {
  readonly body: string;
}

/** A thread that we started. Its lines are 0 once GitHub can no longer place it. */
export interface Thread extends Draft {
  readonly id: number;
  readonly answered: boolean;
}

/** The head's lines in one hunk, by number. */
export type Hunk = ReadonlyMap<number, string>;

/** By path. GitHub gives no patch for a binary or very large file. */
export async function listHunks(
  { client, owner, repo }: RepositoryApi,
  number: number,
): Promise<Map<string, Hunk[]>> {
  const query = { owner, repo, pull_number: number, per_page: 100 };
  const files = await client.paginate(client.rest.pulls.listFiles, query);
  return new Map(files.map(({ filename, patch = "" }) => [filename, hunksOf(patch)]));
}

function hunksOf(patch: string): Hunk[] {
  return patch.split(/\n(?=@@ )/).map((hunk) => {
    const first = Number(/^@@ -\S+ \+(\d+)/.exec(hunk)?.[1]);
    const lines = hunk.split(/\r?\n/).filter((line) => /^[ +]/.test(line));
    return new Map(lines.map((line, index) => [first + index, line.slice(1).replace(/\r$/, "")]));
  });
}

export async function listOurThreads(
  { client, owner, repo, login }: RepositoryApi,
  number: number,
): Promise<Thread[]> {
  const query = { owner, repo, pull_number: number, per_page: 100 };
  const comments = await client.paginate(client.rest.pulls.listReviewComments, query);
  const answered = new Set(comments.map((comment) => comment.in_reply_to_id));
  return (
    comments
      // These carry no App id. No person's login can end in `[bot]`, so the login tells.
      .filter((comment) => !comment.in_reply_to_id && textAt(comment, "user", "login") === login)
      .map(({ id, body, path, line, start_line: start }) => ({
        id,
        body,
        path,
        startLine: start ?? line ?? 0,
        endLine: line ?? 0,
        answered: answered.has(id),
      }))
  );
}

/** One review that neither approves nor blocks. */
export async function postReview(
  api: RepositoryApi,
  pull: PullRequest,
  body: string,
  drafts: readonly Draft[],
): Promise<void> {
  const { client, owner, repo } = api;
  const comments = drafts.map(({ path, startLine, endLine, body: text }) => ({
    path,
    body: text,
    line: endLine,
    side: "RIGHT",
    ...(startLine < endLine && { start_line: startLine, start_side: "RIGHT" }),
  }));
  const review = { owner, repo, pull_number: pull.number, commit_id: pull.head, body, comments };
  await writeOnce<unknown>(
    (request) => client.rest.pulls.createReview({ ...review, event: "COMMENT", request }),
    async () =>
      (await listOurThreads(api, pull.number)).find((thread) => thread.body.trim() === drafts[0]?.body),
  );
}

export async function editThread(
  { client, owner, repo }: RepositoryApi,
  thread: Thread,
  body: string,
): Promise<void> {
  if (thread.body === body) return;
  await client.rest.pulls.updateReviewComment({ owner, repo, comment_id: thread.id, body }).catch(unlessGone);
}

export async function deleteThread({ client, owner, repo }: RepositoryApi, thread: Thread): Promise<void> {
  await client.rest.pulls.deleteReviewComment({ owner, repo, comment_id: thread.id }).catch(unlessGone);
}

function unlessGone(error: unknown): void {
  if (statusOf(error) !== 404) throw error;
}
