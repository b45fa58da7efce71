import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { MemoryQueue } from "../../src/app/memory-queue.js";

const job = (delivery, number = 1, kind = "review") => ({
  source: { delivery, installationId: 1, repositoryId: 1, owner: "acme", repo: "agents" },
  task: { kind, number, commentId: number },
});

async function runAll(jobs, effect?) {
  const log = [];
  const run = async ({ source: { delivery } }) => {
    log.push(`start ${delivery}`);
    await tick();
    log.push(`end ${delivery}`);
    return effect?.(delivery) ?? [];
  };
  const queue = new MemoryQueue({ run, onError: (_job, error) => log.push(error.message) }, 4);
  for (const each of jobs) await queue.add(each);
  await queue.drain();
  return log;
}

test("one pull request has one job at a time, and the newest of those waiting wins", async () => {
  expect(await runAll([job("a"), job("b"), job("c")])).toEqual(["start a", "end a", "start c", "end c"]);
});

test("pull requests do not wait for each other", async () => {
  expect(await runAll([job("a", 1), job("b", 2)])).toEqual(["start a", "start b", "end a", "end b"]);
});

test("a command does not take the place of a waiting review", async () => {
  expect(await runAll([job("a"), job("b"), job("c", 1, "command")])).toContain("end b");
});

test("a job's follower runs, unless a newer job waits", async () => {
  const effect = (name) => (name === "a" ? [job("follower")] : []);
  expect((await runAll([job("a")], effect)).at(-1)).toBe("end follower");
  expect(await runAll([job("a"), job("b")], effect)).toEqual(["start a", "end a", "start b", "end b"]);
});

test("a job that throws is reported, and does not hold up the next", async () => {
  const log = await runAll([job("a"), job("b")], (name) => {
    throw new Error(`${name} broke`);
  });
  expect(log).toEqual(["start a", "end a", "a broke", "start b", "end b", "b broke"]);
});

test("an installation with many jobs does not keep another's waiting", async () => {
  const other = { ...job("other", 99), source: { ...job("other").source, installationId: 2 } };
  const log = await runAll([...Array.from({ length: 40 }, (_, index) => job(`busy${index}`, index)), other]);
  expect(log.filter((line) => line.startsWith("start")).indexOf("start other")).toBeLessThanOrEqual(4);
});

test("a burst of delayed jobs becomes one", async () => {
  expect(await runAll(["a", "b", "c"].map((name) => ({ ...job(name), delayMs: 60_000 })))).toEqual([
    "start c",
    "end c",
  ]);
});
