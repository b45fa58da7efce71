import { textAt, valueAt } from "../model/values.js";
import { MAX_BODY_BYTES, statusOf, toPerson, type Person, type RepositoryApi } from "./client.js";
import { writeOnce } from "./write-once.js";

export interface Comment {
  readonly id: number;
  readonly body: string;
  readonly ours: boolean;
  readonly author?: Person;
  /** Milliseconds since 1970, by GitHub's clock. */
  readonly createdAt: number;
  readonly edited: boolean;
}

const MARKER = "<!-- kagent-review -->\n\n";

/** What is left for a report once it is marked. */
export const MAX_REPORT_BYTES = MAX_BODY_BYTES - MARKER.length;

/** Anyone can copy our text, so only the author tells. A person who acts through the App has its id on their comments too. */
function isOurs({ appId, login }: RepositoryApi, comment: object): boolean {
  if (appId === undefined) return textAt(comment, "user", "login") === login;
  return (
    valueAt(comment, "performed_via_github_app", "id") === appId && textAt(comment, "user", "type") === "Bot"
  );
}

export async function listComments(api: RepositoryApi, number: number): Promise<Comment[]> {
  const { client, owner, repo } = api;
  const query = { owner, repo, issue_number: number, per_page: 100 };
  const comments = await client.paginate(client.rest.issues.listComments, query);
  return comments.map((comment) => ({
    id: comment.id,
    body: comment.body ?? "",
    ours: isOurs(api, comment),
    author: toPerson(comment.user),
    createdAt: Date.parse(comment.created_at),
    edited: comment.updated_at !== comment.created_at,
  }));
}

const REPLY_MARKER = /^<!-- kagent-review reply to (\d+) -->/;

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
  return comments.find(({ ours, body }) => ours && body.startsWith(MARKER));
}

/** Makes our one comment say `markdown`. It writes nothing when it already does. */
export async function ensureReport(
  api: RepositoryApi,
  number: number,
  existing: Comment | undefined,
  markdown: string,
): Promise<void> {
  const { client, owner, repo } = api;
  const body = MARKER + markdown.trim();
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
