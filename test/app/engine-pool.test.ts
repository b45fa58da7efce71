import { expect, onTestFinished, test } from "vitest";
import { enginePool } from "../../dist/app/engine-pool.js";
import { standIn } from "../support/github/fixtures.js";
import { Mirror } from "../../src/tree/mirror.js";

test("a thread is replaced after its number of tasks, and the next gives the same result", async () => {
  const { github, repository } = await standIn();
  const mirrorDirectory = `${github.directory}/mirror.git`;
  const head = repository.tip("main");
  await new Mirror(mirrorDirectory).fetch(
    { url: repository.toJSON().clone_url, token: github.token() },
    { head },
  );
  const threads = [];
  const note = (thread) => threads.push(thread);
  process.on("worker", note);
  const engine = enginePool({ threads: 2, reviewMs: 3_600_000, reviewMemoryMb: 256 }, 2);
  onTestFinished(() => (process.off("worker", note), engine.close()));
  const review = () => engine.review({ mirrorDirectory, baseTreeId: head, mergedTreeId: head, time: 0 });

  const first = await review();
  await review();
  expect(await review()).toEqual(first);
  // A thread that has ended has the id -1.
  expect(threads.map(({ threadId }) => threadId > 0)).toEqual([false, true]);
});
