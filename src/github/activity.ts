import type { Client, RepositoryApi } from "./client.js";

export interface Push {
  readonly before: string;
  readonly after: string;
  readonly at: number;
  readonly by?: string;
  readonly isMerge: boolean;
  readonly forced: boolean;
}

const MOST_PUSHES = 10;
const MOST_DELIVERY_PAGES = 10;
const NO_COMMIT = /^0+$/;

type Activity = Awaited<ReturnType<Client["rest"]["repos"]["listActivities"]>>["data"];

function toPushes(activity: Activity): Push[] {
  return activity
    .filter(({ before, after }) => !NO_COMMIT.test(before) && !NO_COMMIT.test(after))
    .map(({ before, after, timestamp, activity_type: type, actor }) => ({
      before,
      after,
      at: Date.parse(timestamp),
      by: actor?.login,
      isMerge: type === "pr_merge" || type === "merge_queue_merge",
      forced: type === "force_push",
    }));
}

/** The latest moves of a branch, merges included, newest first. */
export async function listPushes({ client, owner, repo }: RepositoryApi, branch: string): Promise<Push[]> {
  const ref = `refs/heads/${branch}`;
  const { data } = await client.rest.repos.listActivities({ owner, repo, ref, per_page: MOST_PUSHES });
  return toPushes(data);
}

/** The same, back to the first one before `since`, if GitHub remembers that far. */
export async function listPushesSince(
  { client, owner, repo }: RepositoryApi,
  branch: string,
  since: number,
): Promise<Push[]> {
  const query = { owner, repo, ref: `refs/heads/${branch}`, per_page: 100 };
  const pushes: Push[] = [];
  for await (const { data } of client.paginate.iterator(client.rest.repos.listActivities, query)) {
    for (const push of toPushes(data)) {
      pushes.push(push);
      if (push.at < since) return pushes;
    }
  }
  return pushes;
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
