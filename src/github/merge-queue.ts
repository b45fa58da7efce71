import type { RepositoryApi } from "./client.js";

/** A merge queue keeps a branch for each of its pull requests: `gh-readonly-queue/TARGET/pr-NUMBER-COMMIT`. */
export const QUEUE_BRANCHES = "gh-readonly-queue/";

export function parseQueueBranch(branch: string): { target: string; number: number } | undefined {
  const [, target, number] = new RegExp(`^${QUEUE_BRANCHES}(.+)/pr-(\\d+)-\\w+$`).exec(branch) ?? [];
  return target === undefined ? undefined : { target, number: Number(number) };
}

/** The commits that the repository's merge queues are waiting on. */
export async function listMergeGroups({
  client,
  owner,
  repo,
}: RepositoryApi): Promise<{ target: string; head: string }[]> {
  const { data } = await client.rest.git.listMatchingRefs({ owner, repo, ref: `heads/${QUEUE_BRANCHES}` });
  return data.flatMap(({ ref, object }) => {
    const target = parseQueueBranch(ref.slice("refs/heads/".length))?.target;
    return target === undefined ? [] : [{ target, head: object.sha }];
  });
}
