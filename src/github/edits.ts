import type { Client } from "./client.js";

const QUERY = "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on IssueComment { id lastEditedAt } } }";
const MOST_IDS = 100;

interface Edits {
  readonly nodes: readonly ({ readonly id: string; readonly lastEditedAt: string | null } | null)[];
}

/**
 * Of these comments, by node id, those whose text is as first written. Hiding a comment moves its `updated_at`,
 * and only GraphQL tells that from an edit. One that GitHub does not answer for is left out.
 */
export async function neverEdited(client: Client, ids: readonly string[]): Promise<Set<string>> {
  const intact = new Set<string>();
  for (let start = 0; start < ids.length; start += MOST_IDS) {
    const edits = await client
      .graphql<Edits>(QUERY, { ids: ids.slice(start, start + MOST_IDS) })
      .catch(() => undefined);
    for (const node of edits?.nodes ?? []) if (node?.lastEditedAt === null) intact.add(node.id);
  }
  return intact;
}
