import { PRODUCT } from "../model/product.js";
import { MAX_BODY_BYTES, statusOf, toPerson, type Person, type RepositoryApi } from "./client.js";
import { neverEdited } from "./edits.js";
import { writeOnce } from "./write-once.js";

export interface Comment {
  readonly id: number;
  readonly body: string;
  readonly ours: boolean;
  /** It is our report, or what an edit has left of it. */
  readonly mayBeReport: boolean;
  readonly author?: Person;
  /** Milliseconds since 1970, by GitHub's clock. */
  readonly createdAt: number;
  /** Exact for a comment that can hold a command. Any other counts as edited once it is hidden, too. */
  readonly edited: boolean;
}

const MARKER = "<!-- kagent-review -->";
const HEADER = `${MARKER}\n\n`;
const REPLY_MARKER = /^<!-- kagent-review reply to (\d+) -->/;

/** What is left for a report once it is marked. */
export const MAX_REPORT_BYTES = MAX_BODY_BYTES - HEADER.length;

/**
 * Whether a comment under our login can be the report. The App writes only that and replies, so it needs no marker.
 * Under a shared login we would overwrite someone's words, and a person may well quote the marker.
 */
function mayBeReport({ sharedLogin, appId }: RepositoryApi, body: string): boolean {
  if (REPLY_MARKER.test(body)) return false;
  if (!sharedLogin) return true;
  return appId === undefined ? body.startsWith(MARKER) : body.includes(MARKER);
}

export async function listComments(api: RepositoryApi, number: number): Promise<Comment[]> {
  const { client, owner, repo } = api;
  const query = { owner, repo, issue_number: number, per_page: 100 };
  const comments = await client.paginate(client.rest.issues.listComments, query);
  const updated = comments.filter((comment) => comment.updated_at !== comment.created_at);
  const commands = updated.filter(
    ({ user, body }) => user?.type === "User" && body?.includes(`/${PRODUCT.name}`),
  );
  const intact = await neverEdited(
    client,
    commands.map((comment) => comment.node_id),
  );
  return comments.map(({ id, node_id, user, body = "", created_at, updated_at }) => {
    // Anyone can copy our text, so only the author tells. No person's login can end in `[bot]`.
    const ours = user?.login === api.login;
    return {
      id,
      body,
      ours,
      mayBeReport: ours && mayBeReport(api, body),
      author: toPerson(user),
      createdAt: Date.parse(created_at),
      edited: updated_at !== created_at && !intact.has(node_id),
    };
  });
}

/** The ids of the comments that we have answered. */
export function answered(comments: readonly Comment[]): number[] {
  return comments.flatMap(({ ours, body }) =>
    ours ? (REPLY_MARKER.exec(body)?.slice(1).map(Number) ?? []) : [],
  );
}

export async function reply(api: RepositoryApi, number: number, to: number, markdown: string): Promise<void> {
  const { client, owner, repo } = api;
  const body = `<!-- kagent-review reply to ${to} -->\n\n${markdown}`;
  await writeOnce(
    async (request) =>
      (await client.rest.issues.createComment({ owner, repo, issue_number: number, body, request })).data.id,
    async () => answered(await listComments(api, number)).find((id) => id === to),
  );
}

export async function react(
  { client, owner, repo }: RepositoryApi,
  id: number,
  content: "+1" | "confused",
): Promise<void> {
  await client.rest.reactions.createForIssueComment({ owner, repo, comment_id: id, content });
}

export function findReport(comments: readonly Comment[]): Comment | undefined {
  const candidates = comments.filter((comment) => comment.mayBeReport);
  return candidates.find(({ body }) => body.includes(MARKER)) ?? candidates[0];
}

/** Makes our one comment say `markdown`. It writes nothing when it already does. */
export async function ensureReport(
  api: RepositoryApi,
  number: number,
  existing: Comment | undefined,
  markdown: string,
): Promise<void> {
  const { client, owner, repo } = api;
  const body = HEADER + markdown.trim();
  if (existing && (existing.body === body || (await edit(api, existing.id, body)))) return;
  await writeOnce(
    async (request) =>
      (await client.rest.issues.createComment({ owner, repo, issue_number: number, body, request })).data.id,
    async () => findReport(await listComments(api, number))?.id,
  );
}

/** False when someone has deleted the comment since we listed it. */
async function edit({ client, owner, repo }: RepositoryApi, id: number, body: string): Promise<boolean> {
  try {
    await client.rest.issues.updateComment({ owner, repo, comment_id: id, body });
    return true;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}
