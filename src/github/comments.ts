import { MAX_BODY_BYTES, statusOf, type RepositoryApi } from "./client.js";
import { writeOnce } from "./write-once.js";

export interface Comment {
  readonly id: number;
  readonly body: string;
  /** Posted by our App's bot. Anyone can copy our text, so nothing else tells. */
  readonly ours: boolean;
}

const MARKER = "<!-- kagent-review -->\n\n";

/** What is left for a report once it is marked. */
export const MAX_REPORT_BYTES = MAX_BODY_BYTES - MARKER.length;

export async function listComments(
  { client, owner, repo, appId }: RepositoryApi,
  number: number,
): Promise<Comment[]> {
  const query = { owner, repo, issue_number: number, per_page: 100 };
  const comments = await client.paginate(client.rest.issues.listComments, query);
  return comments.map(({ id, body = "", user, performed_via_github_app: app }) => ({
    id,
    body,
    // A person who acts through the App has its id on their comments too.
    ours: app?.id === appId && user?.type === "Bot",
  }));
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
