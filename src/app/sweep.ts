import { LRUCache } from "lru-cache";
import { checkName } from "../gate/check-name.js";
import { isVerdict } from "../gate/outcomes.js";
import { listChecks } from "../github/checks.js";
import type { Client, RepositoryApi } from "../github/client.js";
import { installationPages, repositoryPages } from "../github/installations.js";
import { listMergeGroups } from "../github/merge-queue.js";
import { listOpenPullRequests, type PullRequest } from "../github/pulls.js";
import type { JobSource } from "./jobs.js";
import type { Queue } from "./queue.js";

export interface SweepOptions {
  /** The App's own client, or an installation's. */
  readonly clientOf: (installationId?: number) => Promise<Client>;
  readonly appId: number;
  readonly queue: Pick<Queue, "add">;
  /** API calls for one pass, counting those of the reviews that it queues. */
  readonly budget: number;
  readonly onError: (error: unknown) => void;
}

/** Each step gives the API calls that it took. */
type Steps = AsyncGenerator<number, void>;

const CALLS_PER_REVIEW = 12;

/** Finds what lost webhooks and crashes have left undone. A pass that runs out of calls goes on where it stopped the next time. */
export function sweeper({ clientOf, appId, queue, budget, onError }: SweepOptions): () => Promise<void> {
  const seen = new LRUCache<string, { stamp: string; settled: boolean }>({ max: 200_000 });

  /** A pull request that has not been touched, nor its repository pushed to, needs only a finished check. */
  async function* sweepPull(api: RepositoryApi, source: JobSource, pull: PullRequest): Steps {
    const key = `${source.repositoryId}/${pull.number}`;
    const stamp = `${pull.head} ${pull.target} ${pull.touched}`;
    const known = seen.get(key);
    if (known?.stamp === stamp) {
      if (known.settled) return;
      known.settled = isVerdict((await listChecks(api, checkName(pull), pull.head))[0]);
      yield 1;
      if (known.settled) return;
    }
    seen.set(key, { stamp, settled: false });
    await queue.add({ source, task: { kind: "review", number: pull.number, quiet: true } });
    yield CALLS_PER_REVIEW;
  }

  async function* sweepMergeQueues(
    api: RepositoryApi,
    source: JobSource,
    { repository }: PullRequest,
  ): Steps {
    const groups = await listMergeGroups(api);
    yield 1;
    for (const group of groups) {
      const landing = { ...group, repository };
      const [run] = await listChecks(api, checkName(landing), landing.head);
      yield 1;
      if (run?.conclusion) continue;
      await queue.add({ source, task: { kind: "merge-group", landing, quiet: true } });
      yield CALLS_PER_REVIEW;
    }
  }

  /** One repository or installation that fails must not keep the sweep from the rest. */
  async function* guarded(steps: Steps): Steps {
    try {
      yield* steps;
    } catch (error) {
      onError(error);
      yield 1;
    }
  }

  async function* sweepRepository(api: RepositoryApi, source: JobSource): Steps {
    const pulls = await listOpenPullRequests(api);
    yield 1 + Math.floor(pulls.length / 100);
    for (const pull of pulls) yield* guarded(sweepPull(api, source, pull));
    // A pull request is open while it is queued.
    if (pulls[0]) yield* sweepMergeQueues(api, source, pulls[0]);
  }

  async function* sweepInstallation(installationId: number): Steps {
    const client = await clientOf(installationId);
    for await (const repositories of repositoryPages(client)) {
      yield 2;
      for (const { id, owner, repo } of repositories) {
        yield* guarded(
          sweepRepository(
            { client, owner, repo, appId, login: "" },
            { delivery: "sweep", installationId, repositoryId: id, owner, repo },
          ),
        );
      }
    }
  }

  async function* everything(): Steps {
    for await (const installations of installationPages(await clientOf())) {
      yield 1;
      for (const id of installations) yield* guarded(sweepInstallation(id));
    }
  }

  let round: Steps | undefined;
  return async () => {
    for (let spent = 0; spent + CALLS_PER_REVIEW <= budget;) {
      const step = await (round ??= guarded(everything())).next();
      if (step.done) round = undefined;
      spent += step.value ?? budget;
    }
  };
}
