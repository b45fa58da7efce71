import type { Client, RepositoryApi } from "./client.js";

export interface Push {
  readonly before: string;
  readonly after: string;
  readonly at: number;
}

const MOST_PUSHES = 10;
const MOST_DELIVERY_PAGES = 10;
const NO_COMMIT = /^0+$/;

/** The latest moves of a branch, merges included, newest first. */
export async function listPushes({ client, owner, repo }: RepositoryApi, branch: string): Promise<Push[]> {
  const ref = `refs/heads/${branch}`;
  const { data } = await client.rest.repos.listActivities({ owner, repo, ref, per_page: MOST_PUSHES });
  return data
    .filter(({ before, after }) => !NO_COMMIT.test(before) && !NO_COMMIT.test(after))
    .map(({ before, after, timestamp }) => ({ before, after, at: Date.parse(timestamp) }));
}

/**
 * When GitHub last sent an event about each repository, by its id, going back to `since`. A delivery that
 * succeeded counts as much as one that failed, for its job may have been lost.
 */
export async function latestDeliveries(app: Client, since: number): Promise<Map<number, number>> {
  const latest = new Map<number, number>();
  let pages = 0;
  for await (const { data } of app.paginate.iterator(app.rest.apps.listWebhookDeliveries, {
    per_page: 100,
  })) {
    for (const { repository_id, event, delivered_at } of data) {
      const [id, at] = [Number(repository_id), Date.parse(delivered_at)];
      if (at < since) return latest;
      // Our own writes send the events about checks.
      if (id && !event.startsWith("check_") && !latest.has(id)) latest.set(id, at);
    }
    if (++pages === MOST_DELIVERY_PAGES) break;
  }
  return latest;
}
