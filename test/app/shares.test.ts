import { expect, describe, onTestFinished, test } from "vitest";
import { MemoryQueue } from "../../src/app/memory-queue.js";
import { RedisQueue } from "../../src/app/redis-queue.js";
import { runningApp, UNGATED } from "../support/github/app.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { until } from "../support/until.js";

const job = (delivery, installationId, repositoryId, number, kind = "review") => ({
  source: { delivery, installationId, repositoryId, owner: "acme", repo: "agents" },
  task: { kind, number, commentId: number },
});

async function onRedis(worker) {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  return new RedisQueue(
    { url: redis.url, name: "test", concurrency: 4, lockMs: 30_000, onError: () => {} },
    worker,
  );
}

describe.for([
  ["in memory", (worker) => new MemoryQueue(worker, 4), false],
  ["on Redis", onRedis, needs("redis-server")],
])("with four slots %s", ([, newQueue, skip]) => {
  /** Jobs named "hangs" run until they are released. */
  async function setUp() {
    const started = [];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const run = async (each) => {
      started.push(each);
      if (each.source.delivery === "hangs") await released;
      return [];
    };
    const queue = await newQueue({ run, onError: () => {} });
    onTestFinished(() => (release(), queue.drain()));
    const count = (name) => started.filter(({ source }) => source.delivery === name).length;
    return { queue, started, count, release };
  }

  test.skipIf(skip)(
    "a repository that hangs leaves room for its neighbour, a stranger and its own short jobs",
    async () => {
      const { queue, started, count, release } = await setUp();
      for (let number = 1; number <= 6; number++) await queue.add(job("hangs", 1, 1, number));
      for (const other of [job("ends", 1, 2, 1), job("ends", 2, 3, 1), job("ends", 1, 1, 1, "command")])
        await queue.add(other);
      await until(() => expect([count("hangs"), count("ends")]).toEqual([2, 3]));
      release();
      await until(() => expect(count("hangs")).toBe(6));
      // A job that had to wait is the job that was asked for.
      expect(started.filter(({ task }) => task.quiet)).toEqual([]);
    },
  );

  test.skipIf(skip)("an installation whose repositories all hang leaves room for another", async () => {
    const { queue, count } = await setUp();
    for (let repository = 1; repository <= 6; repository++) await queue.add(job("hangs", 1, repository, 1));
    await until(() => expect(count("hangs")).toBe(3));
    await queue.add(job("ends", 2, 7, 1));
    await until(() => expect([count("hangs"), count("ends")]).toEqual([3, 1]));
  });
});

test("while one repository's fetch hangs under six pull requests, another installation is reviewed", async () => {
  const { github, repository } = await runningApp("", {}, { CONCURRENCY: "4" });
  const stalled = (repository.stalled = []);
  onTestFinished(() => {
    repository.stalled = undefined;
    for (const response of stalled) response.destroy();
  });
  for (let count = 0; count < 6; count++) await repository.openPull(UNGATED);
  await until(() => expect(stalled).toHaveLength(1));
  const pull = await github
    .createRepository({ "a.md": "a" }, { installationId: 2 })
    .openPull({ "a.md": "b" });
  await until(() => expect(pull.check.conclusion).toBe("success"));
  expect(stalled.map(({ closed }) => closed)).toEqual([false]);
});
